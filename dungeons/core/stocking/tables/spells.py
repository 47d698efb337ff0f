"""The spells of the Players Handbook, and whose spells a scroll holds."""

from dungeons.core.dice import Table

SCROLL_LIST = Table("Scroll's spells", (1, 70, "magic-user"), (71, 100, "cleric"))
SCROLL_SUBLIST = {
    "magic-user": Table("Magic-user's scroll", (1, 10, "illusionist"), (11, 100, "magic-user")),
    "cleric": Table("Cleric's scroll", (1, 25, "druid"), (26, 100, "cleric")),
}
# Only magic-users have spells above level 7, so other scrolls have a lower range of levels.
LOWER_RANGE = {"1-8": "1-6", "2-9": "2-7", "3-8": "3-6", "4-9": "4-7"}

SPELLS: dict[str, dict[int, tuple[str, ...]]] = {
    "cleric": {
        1: (
            *("bless", "command", "create water", "cure light wounds", "detect evil"),
            *("detect magic", "light", "protection from evil", "purify food and drink"),
            *("remove fear", "resist cold", "sanctuary"),
        ),
        2: (
            *("augury", "chant", "detect charm", "find traps", "hold person", "know alignment"),
            *("resist fire", "silence 15 ft radius", "slow poison", "snake charm"),
            *("speak with animals", "spiritual hammer"),
        ),
        3: (
            *("animate dead", "continual light", "create food and water", "cure blindness"),
            *("cure disease", "dispel magic", "feign death", "glyph of warding", "locate object"),
            *("prayer", "remove curse", "speak with dead"),
        ),
        4: (
            *("cure serious wounds", "detect lie", "divination", "exorcise", "lower water"),
            *("neutralize poison", "protection from evil 10 ft radius", "speak with plants"),
            *("sticks to snakes", "tongues"),
        ),
        5: (
            *("atonement", "commune", "cure critical wounds", "dispel evil", "flame strike"),
            *("insect plague", "plane shift", "quest", "raise dead", "true seeing"),
        ),
        6: (
            *("aerial servant", "animate object", "blade barrier", "conjure animals"),
            *("find the path", "heal", "part water", "speak with monsters", "stone tell"),
            "word of recall",
        ),
        7: (
            *("astral spell", "control weather", "earthquake", "gate", "holy word", "regenerate"),
            *("restoration", "resurrection", "symbol", "wind walk"),
        ),
    },
    "druid": {
        1: (
            *("animal friendship", "detect magic", "detect snares and pits", "entangle"),
            *("faerie fire", "invisibility to animals", "locate animals", "pass without trace"),
            *("predict weather", "purify water", "shillelagh", "speak with animals"),
        ),
        2: (
            *("barkskin", "charm person or mammal", "create water", "cure light wounds"),
            *("feign death", "fire trap", "heat metal", "locate plants", "obscurement"),
            *("produce flame", "trip", "warp wood"),
        ),
        3: (
            *("call lightning", "cure disease", "hold animal", "neutralize poison", "plant growth"),
            *("protection from fire", "pyrotechnics", "snare", "stone shape", "summon insects"),
            *("tree", "water breathing"),
        ),
        4: (
            *("animal summoning I", "call woodland beings", "control temperature 10 ft radius"),
            *("cure serious wounds", "dispel magic", "hallucinatory forest", "hold plant"),
            *("plant door", "produce fire", "protection from lightning", "repel insects"),
            "speak with plants",
        ),
        5: (
            *("animal growth", "animal summoning II", "anti-plant shell", "commune with nature"),
            *("control winds", "insect plague", "pass plant", "sticks to snakes"),
            *("transmute rock to mud", "wall of fire"),
        ),
        6: (
            *("animal summoning III", "anti-animal shell", "conjure fire elemental"),
            *("cure critical wounds", "feeblemind", "fire seeds", "transport via plants"),
            *("turn wood", "wall of thorns", "weather summoning"),
        ),
        7: (
            *("animate rock", "chariot of Sustarre", "confusion", "conjure earth elemental"),
            *("control weather", "creeping doom", "finger of death", "fire storm", "reincarnate"),
            "transmute metal to wood",
        ),
    },
    "magic-user": {
        1: (
            *("affect normal fires", "burning hands", "charm person", "comprehend languages"),
            *("dancing lights", "detect magic", "enlarge", "erase", "feather fall"),
            *("find familiar", "friends", "hold portal", "identify", "jump", "light"),
            *("magic missile", "mending", "message", "Nystul’s magic aura", "protection from evil"),
            *("push", "read magic", "shield", "shocking grasp", "sleep", "spider climb"),
            *("Tenser’s floating disc", "unseen servant", "ventriloquism", "write"),
        ),
        2: (
            *("audible glamer", "continual light", "darkness 15 ft radius", "detect evil"),
            *("detect invisibility", "ESP", "fool’s gold", "forget", "invisibility", "knock"),
            *("Leomund’s trap", "levitate", "locate object", "magic mouth", "mirror image"),
            *("pyrotechnics", "ray of enfeeblement", "rope trick", "scare", "shatter"),
            *("stinking cloud", "strength", "web", "wizard lock"),
        ),
        3: (
            *("blink", "clairaudience", "clairvoyance", "dispel magic", "explosive runes"),
            *("feign death", "fireball", "flame arrow", "fly", "gust of wind", "haste"),
            *("hold person", "infravision", "invisibility 10 ft radius", "Leomund’s tiny hut"),
            *("lightning bolt", "monster summoning I", "phantasmal force"),
            *("protection from evil 10 ft radius", "protection from normal missiles", "slow"),
            *("suggestion", "tongues", "water breathing"),
        ),
        4: (
            *("charm monster", "confusion", "dig", "dimension door", "enchanted weapon"),
            *("extension I", "fear", "fire charm", "fire shield", "fire trap", "fumble"),
            *("hallucinatory terrain", "ice storm", "massmorph", "minor globe of invulnerability"),
            *("monster summoning II", "plant growth", "polymorph other", "polymorph self"),
            *("Rary’s mnemonic enhancer", "remove curse", "wall of fire", "wall of ice"),
            "wizard eye",
        ),
        5: (
            *("airy water", "animal growth", "animate dead", "Bigby’s interposing hand"),
            *("cloudkill", "cone of cold", "conjure elemental", "contact other plane"),
            *("distance distortion", "extension II", "feeblemind", "hold monster"),
            *("Leomund’s secret chest", "magic jar", "monster summoning III"),
            *("Mordenkainen’s faithful hound", "passwall", "stone shape", "telekinesis"),
            *("teleport", "transmute rock to mud", "wall of force", "wall of iron"),
            "wall of stone",
        ),
        6: (
            *("anti-magic shell", "Bigby’s forceful hand", "control weather", "death spell"),
            *("disintegrate", "enchant an item", "extension III", "geas", "glassee"),
            *("globe of invulnerability", "guards and wards", "invisible stalker", "legend lore"),
            *("lower water", "monster summoning IV", "move earth", "Otiluke’s freezing sphere"),
            *("part water", "project image", "reincarnation", "repulsion", "spiritwrack"),
            *("stone to flesh", "Tenser’s transformation"),
        ),
        7: (
            *("Bigby’s grasping hand", "cacodemon", "charm plants", "delayed blast fireball"),
            *("Drawmij’s instant summons", "duo-dimension", "limited wish", "mass invisibility"),
            *("monster summoning V", "Mordenkainen’s sword", "phase door", "power word stun"),
            *("reverse gravity", "simulacrum", "statue", "vanish"),
        ),
        8: (
            *("antipathy/sympathy", "Bigby’s clenched fist", "clone", "glassteel"),
            *("incendiary cloud", "mass charm", "maze", "mind blank", "monster summoning VI"),
            *("Otto’s irresistible dance", "permanency", "polymorph any object"),
            *("power word blind", "Serten’s spell immunity", "symbol", "trap the soul"),
        ),
        9: (
            *("astral spell", "Bigby’s crushing hand", "gate", "imprisonment", "meteor swarm"),
            *("monster summoning VII", "power word kill", "prismatic sphere", "shape change"),
            *("temporal stasis", "time stop", "wish"),
        ),
    },
    "illusionist": {
        1: (
            *("audible glamer", "change self", "color spray", "dancing lights", "darkness"),
            *("detect illusion", "detect invisibility", "gaze reflection", "hypnotism", "light"),
            *("phantasmal force", "wall of fog"),
        ),
        2: (
            *("blindness", "blur", "deafness", "detect magic", "fog cloud", "hypnotic pattern"),
            *("improved phantasmal force", "invisibility", "magic mouth", "mirror image"),
            *("misdirection", "ventriloquism"),
        ),
        3: (
            *("continual darkness", "continual light", "dispel illusion", "fear"),
            *("hallucinatory terrain", "illusionary script", "invisibility 10 ft radius"),
            *("non-detection", "paralyzation", "rope trick", "spectral force", "suggestion"),
        ),
        4: (
            *("confusion", "dispel exhaustion", "emotion", "improved invisibility", "massmorph"),
            *("minor creation", "phantasmal killer", "shadow monsters"),
        ),
        5: (
            *("chaos", "demi-shadow monsters", "major creation", "maze", "projected image"),
            *("shadow door", "shadow magic", "summon shadow"),
        ),
        6: (
            *("conjure animals", "demi-shadow magic", "mass suggestion", "permanent illusion"),
            *("programmed illusion", "shades", "true sight", "veil"),
        ),
        7: (*("alter reality", "astral spell", "prismatic spray", "prismatic wall", "vision"),),
    },
}

# A house rule: adventurers prepare only these, which are of use in a dungeon fight.
PREPARED = {
    *("animate dead", "animate object", "animate rock", "anti-magic shell", "barkskin"),
    *("blade barrier", "bless", "blindness", "blink", "blur", "burning hands", "chant", "chaos"),
    *("charm monster", "charm person", "charm person or mammal", "cloudkill", "color spray"),
    *("command", "cone of cold", "confusion", "conjure fire elemental", "continual light"),
    *("creeping doom", "cure critical wounds", "cure light wounds", "cure serious wounds"),
    *("darkness", "darkness 15 ft radius", "death spell", "demi-shadow magic"),
    *("demi-shadow monsters", "detect invisibility", "detect magic", "detect snares and pits"),
    *("dimension door", "disintegrate", "dispel evil", "dispel magic", "enlarge", "entangle"),
    *("faerie fire", "fear", "feeblemind", "find traps", "finger of death", "fire seeds"),
    *("fire shield", "fire storm", "fireball", "flame strike", "fly", "globe of invulnerability"),
    *("glyph of warding", "haste", "heal", "heat metal", "hold animal", "hold monster"),
    *("hold person", "hold plant", "hypnotic pattern", "hypnotism", "ice storm"),
    *("improved invisibility", "insect plague", "invisibility", "invisibility 10 ft radius"),
    *("light", "lightning bolt", "magic missile", "mass suggestion"),
    *("minor globe of invulnerability", "mirror image", "neutralize poison", "obscurement"),
    *("paralyzation", "phantasmal force", "phantasmal killer", "polymorph other", "prayer"),
    *("produce fire", "produce flame", "protection from evil", "protection from evil 10 ft radius"),
    *("protection from fire", "protection from lightning", "protection from normal missiles"),
    *("pyrotechnics", "ray of enfeeblement", "resist fire", "sanctuary", "shades", "shadow magic"),
    *("shadow monsters", "shield", "shillelagh", "shocking grasp", "silence 15 ft radius", "sleep"),
    *("slow", "spectral force", "spiritual hammer", "sticks to snakes", "stinking cloud"),
    *("stone shape", "suggestion", "summon insects", "teleport", "transmute rock to mud"),
    *("true seeing", "wall of fire", "wall of fog", "wall of force", "wall of ice"),
    *("wall of thorns", "warp wood", "web", "word of recall"),
}
