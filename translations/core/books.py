"""The books that players look spells up in."""

from basednd_common.core.translation import gettext_noop

# What was imported or added, as opposed to bundled.
SITE = "site"
# What both SRDs and both Player's Handbooks print under one name.
CORE = "core"
# These print 17 spells without their wizard's name.
SRDS = frozenset({"srd", "srd24"})

# Pass a title to `gettext` where it is shown.
BOOKS = {
    CORE: gettext_noop("Core spells (in every Player's Handbook and SRD)"),
    "srd": gettext_noop("System Reference Document 5.1"),
    "srd24": gettext_noop("System Reference Document 5.2"),
    "phb": gettext_noop("Player's Handbook (2014)"),
    "phb24": gettext_noop("Player's Handbook (2024)"),
    "xge": gettext_noop("Xanathar's Guide to Everything"),
    "tce": gettext_noop("Tasha's Cauldron of Everything"),
    "ai": gettext_noop("Acquisitions Incorporated"),
    "ggr": gettext_noop("Guildmasters' Guide to Ravnica"),
    "llk": gettext_noop("Lost Laboratory of Kwalish"),
    "ua": gettext_noop("Unearthed Arcana (playtest)"),
    SITE: gettext_noop("This site's own spells"),
}
