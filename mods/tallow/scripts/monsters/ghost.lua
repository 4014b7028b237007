-- The ghost of the last robber who died below, which the profile carries into the next run along with their things.

local enchantment = require("items.enchantment")
local player = require("player")
local senses = require("senses")

local MOST_GOODS = 3
local DEEPEST_HAUNT = 5

local Ghost = shiver.monster("ghost")

function Ghost:on_monster_turn(turn)
  local gift = senses.nearest_item(turn, "burning_candle")
  if not gift then
    return senses.hunt(self, turn) or senses.roam(self, turn)
  elseif gift.pos:distance(turn:pos()) > 1 then
    turn:think("drawn to the candle")
    return senses.walk(turn, gift.pos)
  end
  turn:say("{me} takes up the candle, and finds the way out at last.")
  turn:destroy(gift.id)
  -- Whatever a monster carries falls when it is removed.
  turn:remove(turn:me().id)
end

---Keeps what the player had on, and a few of their goods. A whole pack would pay the next robber's debt.
---@param cx shiver.Context
local function remember(cx)
  local things, goods = {}, 0
  for _, item in ipairs(player.pack(cx)) do
    local is_keepsake = item:has_tag("goods") and not item.kind:is("crown") and goods < MOST_GOODS
    if item.equipped or is_keepsake then
      goods = goods + (is_keepsake and 1 or 0)
      table.insert(things, { kind = item.kind, bonus = enchantment.bonus(cx, item) })
    end
  end
  local calling = cx:load("mod", "chosen_calling")
  cx:store("profile", "ghost", {
    name = "ghost of a " .. (calling and cx:definition("status", calling).name or "robber"),
    level = "barrow_" .. math.min(cx:level().depth, DEEPEST_HAUNT),
    things = things,
  })
end

---@param cx shiver.Context
---@param remains table
local function raise(cx, remains)
  local ghost = cx:spawn(shiver.Spawn.new("ghost", cx:level().bounds:centre()))
  cx:set_overrides(ghost, { name = remains.name })
  for _, thing in ipairs(remains.things) do
    -- The item may have come from a mod that has since been removed.
    if cx:definition("item", thing.kind) then
      local item = cx:give(ghost, thing.kind)
      if thing.bonus ~= 0 then
        enchantment.set(cx, item, thing.kind, thing.bonus, false)
      end
    end
  end
  cx:say("Somebody died here not long ago, and has not left.")
  cx:forget("profile", "ghost")
end

local Haunting = shiver.behaviour("haunting")
Haunting.TOPICS = { "arrived", "ended" }

function Haunting:on_event(cx, event)
  if event.type == "ended" then
    if not event.won and cx:level().depth > 0 then
      remember(cx)
    end
    return
  end
  local remains = cx:load("profile", "ghost")
  if remains and event.first_visit and event.level:is(remains.level) then
    raise(cx, remains)
  end
end
