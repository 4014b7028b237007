-- The sounds that the player makes. `senses.lua` decides who heeds them.

local player = require("player")
local senses = require("senses")

-- A step is sent farther than its loudness, since a keen listener hears it from farther.
local KEENEST_HEARING = 3
local CLATTER_RANGE = 8

local Footsteps = shiver.behaviour("footsteps")
Footsteps.TOPICS = { "moved" }

function Footsteps:on_event(cx, event)
  cx:noise(event.to, player.stat(cx, "loudness") + KEENEST_HEARING, "step")
end

-- Whatever is thrown or dug makes a clatter, and whoever is attacked is alert from then on.
local Uproar = shiver.behaviour("uproar")
Uproar.TOPICS = { "landed", "tile_changed", "attacked" }

function Uproar:on_event(cx, event)
  if event.type == "landed" then
    cx:noise(event.item.pos, CLATTER_RANGE, "clatter")
  elseif event.type == "tile_changed" and event.from == "tallow:drystone" then
    cx:noise(event.pos, CLATTER_RANGE, "clatter")
  elseif event.type == "attacked" and event.target ~= player.ID then
    senses.alert(cx, event.target)
  end
end
