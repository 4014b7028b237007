-- The choice that opens a run, and the abilities that only one calling has.

local player = require("player")

local Step = shiver.Step

-- Each id is also a status, which holds the calling's numbers and its description.
local CALLINGS = {
  { id = "sexton", text = "A sexton: strong, loud, and able to dig.", weapon = "spade",
    pack = { candle = 2, old_bone = 2 } },
  { id = "cutpurse", text = "A cutpurse: quiet, quick and frail.", weapon = "bodkin",
    pack = { candle = 2, throwing_knife = 3 } },
  { id = "chandler", text = "A chandler, who makes candles and throws fire.", weapon = "ash_stick",
    pack = { candle = 4 } },
  { id = "blind_beggar", text = "A blind beggar, who needs no light.", weapon = "ash_stick",
    pack = { old_bone = 3 }, is_locked = true },
}

---@param cx shiver.Context
---@param calling table
---@return boolean
local function is_open(cx, calling)
  return not calling.is_locked or cx:load("profile", "has_paid") == true
end

---The callings to list: all of them, or only the one that the setting names.
---@param cx shiver.Context
---@return table[]
local function on_offer(cx)
  for _, calling in ipairs(CALLINGS) do
    if calling.id == cx:setting("calling") and is_open(cx, calling) then
      return { calling }
    end
  end
  return CALLINGS
end

---@param cx shiver.Context
---@param calling table
local function take_up(cx, calling)
  cx:store("mod", "chosen_calling", calling.id)
  cx:add_status(player.ID, calling.id)
  cx:heal(player.ID, 100)
  cx:equip(cx:give(player.ID, calling.weapon))
  for kind, count in pairs(calling.pack) do
    cx:set_count(cx:give(player.ID, kind), count)
  end
end

local Calling = shiver.encounter("calling")

function Calling:on_start(cx)
  local step = Step.new("Nobody is born a grave robber.")
  for _, calling in ipairs(on_offer(cx)) do
    step:option_if(is_open(cx, calling), calling.id, calling.text, "pay off the debt once")
    step:details(cx:definition("status", calling.id).description)
  end
  return step
end

function Calling:on_choice(cx, choice)
  for _, calling in ipairs(CALLINGS) do
    if calling.id == choice then
      take_up(cx, calling)
    end
  end
  return Step.end_("")
end

-- The chandler's fire strikes whoever is first in its way, and burns on the ground there.
local FlingFire = shiver.behaviour("fling_fire")
local FIRE_SIDES, BLAZE_TURNS, BLAZE_DAMAGE = 8, 3, 2

function FlingFire:on_use(cx, usage)
  local landing = usage.cells[#usage.cells]
  if not landing or usage.target == player.actor(cx).pos then
    return shiver.Verdict.refuse("There is no room to fling it there.")
  end
  cx:show_missile(usage.cells, "*", "orange")
  cx:set_field("blaze", { landing }, BLAZE_TURNS)
  for _, target in ipairs(usage.actors) do
    cx:strike(usage.user, target, FIRE_SIDES, "core:fire")
  end
end

local Blaze = shiver.behaviour("blaze")

function Blaze:on_field_turn(cx, field)
  for _, cell in ipairs(field:cells()) do
    local pos, turns_left = cell[1], cell[2]
    field:set(pos, turns_left - 1)
    local victim = cx:omniscient():actor_at(pos)
    if victim then
      cx:damage_by(victim.id, BLAZE_DAMAGE, "core:fire")
    end
  end
end

-- The beggar trades silence for a map.
local Tap = shiver.behaviour("tap")
local ECHO_RANGE = 9

function Tap:on_use(cx, usage)
  cx:say("You rap your stick on the ground, and listen to the echo.")
  cx:reveal(usage.target, ECHO_RANGE)
  cx:noise(usage.target, ECHO_RANGE // 2, "clatter")
end
