from argparse import ArgumentParser
from typing import Any

from basednd_common.commands import ToolCommand
from codec import cli
from codec.services import encoder_for


class Command(ToolCommand):
    help = cli.ENCODE_HELP

    def add_arguments(self, parser: ArgumentParser) -> None:
        cli.add_encode_arguments(parser)

    def handle(self, **options: Any) -> None:
        cli.encode(encoder_for, self.open_output, **options)
