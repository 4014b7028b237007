-- Tallow. Each file makes its own parts, so this one only has to load them all.

require("rules")
require("noise")
require("callings")
require("night")
require("scores")

require("light.in_hand")
require("light.on_floor")

require("levels.barrow")
require("levels.graves")
require("levels.pits")

require("items.supplies")
require("items.unknown")
require("items.enchantment")

require("village.dealer")
require("village.moneylender")
require("village.lychgate")

require("monsters.barrow_king")
require("monsters.blind_hound")
require("monsters.bone_archer")
require("monsters.corpse_candle")
require("monsters.corpse_moth")
require("monsters.effigy")
require("monsters.ghost")
require("monsters.grave_rat")
require("monsters.keener")
require("monsters.rival")
require("monsters.shade")
require("monsters.waxwork")
require("monsters.wight")

require("bot.bots")
