"""The catalogue's tables. Only `services.revisions` may write to its rows and names."""

import uuid

from django.conf import settings
from django.db import models
from django.utils.translation import gettext, pgettext_lazy
from django.utils.translation import gettext_lazy as _

from translations.core.catalogue import ENGLISH
from translations.core.rules import records
from translations.core.rules.spelling import MAX_CODE_LENGTH, MAX_NAME_LENGTH

MAX_REASON_LENGTH = 300


class CatalogueState(models.Model):
    """A single row, which writers lock and readers poll."""

    # Random rather than counted, so that a rollback or a restored backup never repeats one.
    version = models.CharField(max_length=32)
    bundle_digest = models.CharField(max_length=64)

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return self.version


class Language(models.Model):
    code = models.CharField(primary_key=True, max_length=MAX_CODE_LENGTH)
    name = models.CharField(max_length=MAX_NAME_LENGTH, blank=True)
    status = models.CharField(max_length=10, default="published")
    translators = models.ManyToManyField(settings.AUTH_USER_MODEL, related_name="languages")

    class Meta:
        default_permissions = ()
        permissions = [("curate_all", "Can start languages and change every language")]
        verbose_name_plural = _("languages")

    def __str__(self) -> str:
        return self.code


class Spell(models.Model):
    """The `spell` table of a spells.db. `core.rules.records` explains the other fields."""

    key = models.TextField(unique=True)
    name = models.CharField(max_length=MAX_NAME_LENGTH, unique=True)
    level = models.PositiveSmallIntegerField()
    school = models.CharField(max_length=MAX_NAME_LENGTH, blank=True)
    source = models.CharField(max_length=10)
    retired = models.BooleanField()

    class Meta:
        default_permissions = ("change",)
        constraints = [
            models.CheckConstraint(condition=models.Q(level__lte=9), name="spell_level_is_a_digit")
        ]
        verbose_name_plural = _("spells")

    def __str__(self) -> str:
        return self.name


class Translation(models.Model):
    """The `i18n` table of a spells.db. As there, a row need not match a spell."""

    lang = models.CharField(max_length=MAX_CODE_LENGTH)
    key = models.TextField()
    orig = models.CharField(max_length=MAX_NAME_LENGTH)
    tran = models.CharField(max_length=MAX_NAME_LENGTH)
    source = models.CharField(max_length=10)
    retired = models.BooleanField()
    reviewed = models.BooleanField()
    model_translated = models.BooleanField()

    class Meta:
        default_permissions = ("view", "change")
        constraints = [models.UniqueConstraint(fields=["lang", "key"], name="one_translation_each")]
        verbose_name_plural = _("translations")

    def __str__(self) -> str:
        return self.tran


class UsedName(models.Model):
    """A permanent name, which is never deleted."""

    lang = models.CharField(max_length=MAX_CODE_LENGTH)
    text = models.CharField(max_length=MAX_NAME_LENGTH)
    key = models.TextField()
    hidden = models.BooleanField(default=False)

    class Meta:
        default_permissions = ()
        constraints = [
            models.UniqueConstraint(fields=["lang", "key", "text"], name="one_used_name_each")
        ]

    def __str__(self) -> str:
        return self.text


class Revision(models.Model):
    """The rows that one person changed at one time."""

    class Kind(models.TextChoices):
        BUNDLE = "bundle", _("Bundled data")
        IMPORT = "import", pgettext_lazy("kind of change", "Import")
        EXPORT = "export", pgettext_lazy("kind of change", "Export")
        EDIT = "edit", pgettext_lazy("kind of change", "Edit")
        LINK = "link", _("Unmatched row")
        SUGGESTION = "suggestion", _("Suggestion")
        REVERT = "revert", pgettext_lazy("kind of change", "Revert")

    kind = models.CharField(max_length=10, choices=Kind)
    note = models.TextField(blank=True)
    author = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="catalogue_revisions"
    )
    # Tells a command's revision from that of an account that has been deleted.
    had_author = models.BooleanField()
    created_at = models.DateTimeField(auto_now_add=True)
    size = models.PositiveIntegerField()

    class Meta:
        default_permissions = ()
        ordering = ["-id"]
        verbose_name_plural = _("changes")

    def __str__(self) -> str:
        return f"{self.get_kind_display()} #{self.pk}"

    @property
    def author_label(self) -> str:
        if self.author:
            return self.author.get_username()
        if self.had_author:
            return gettext("a deleted account")
        return "basednd" if self.kind == self.Kind.BUNDLE else gettext("the command line")


class Change(models.Model):
    """A stored `Difference`."""

    revision = models.ForeignKey(Revision, models.PROTECT, related_name="changes")
    lang = models.CharField(max_length=MAX_CODE_LENGTH)
    key = models.TextField()
    before = models.JSONField(null=True)
    after = models.JSONField(null=True)

    class Meta:
        default_permissions = ()
        ordering = ["id"]
        indexes = [models.Index(fields=["lang", "key"])]

    def __str__(self) -> str:
        return f"{self.lang} {self.key}"

    @classmethod
    def from_difference(cls, revision: Revision, difference: records.Difference) -> "Change":
        lang, key = difference.lang, difference.key
        before, after = (row and row._asdict() for row in (difference.before, difference.after))
        return cls(revision=revision, lang=lang, key=key, before=before, after=after)

    def difference(self) -> records.Difference:
        kind: type[records.Record] = records.TranslationRecord
        if not self.key:
            kind = records.LanguageRecord
        elif "text" in (self.before or self.after):
            kind = records.NameRecord
        elif self.lang == ENGLISH:
            kind = records.SpellRecord
        # An old row may have a field that has since gone.
        before, after = (
            row and kind(**{name: row[name] for name in kind._fields if name in row})
            for row in (self.before, self.after)
        )
        return records.Difference(self.lang, self.key, before, after)


class SuggestionQuerySet(models.QuerySet["Suggestion"]):
    def pending(self) -> "SuggestionQuerySet":
        return self.filter(status=Suggestion.Status.PENDING)


class Suggestion(models.Model):
    """A name that a user proposes. No scroll uses it until a curator accepts it."""

    class Status(models.TextChoices):
        PENDING = "pending", _("Waiting")
        ACCEPTED = "accepted", _("Accepted")
        DECLINED = "declined", _("Declined")

    language = models.ForeignKey(Language, models.CASCADE, related_name="suggestions")
    spell = models.ForeignKey(Spell, models.CASCADE, related_name="suggestions")
    text = models.CharField(max_length=MAX_NAME_LENGTH)
    reason = models.CharField(max_length=MAX_REASON_LENGTH, blank=True)
    author = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="spell_suggestions"
    )
    created_at = models.DateTimeField(auto_now_add=True)
    status = models.CharField(max_length=10, choices=Status, default=Status.PENDING)
    decided_by = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+"
    )
    decided_at = models.DateTimeField(null=True)
    # The curator's reason for declining, which the author is shown.
    reply = models.CharField(max_length=MAX_REASON_LENGTH, blank=True)

    objects = SuggestionQuerySet.as_manager()

    class Meta:
        default_permissions = ()
        ordering = ["-id"]
        verbose_name_plural = _("suggestions")

    def __str__(self) -> str:
        return self.text


class Upload(models.Model):
    """A file that awaits its import or its download, kept where every server can reach it."""

    id = models.UUIDField(primary_key=True, default=uuid.uuid4)
    owner = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    name = models.CharField(max_length=255)
    content = models.BinaryField()
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        default_permissions = ()
        verbose_name_plural = _("import and export")

    def __str__(self) -> str:
        return self.name
