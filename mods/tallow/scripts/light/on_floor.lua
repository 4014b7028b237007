-- Candles that have left the player's hand: set down, put in a sconce, thrown, and picked up again.

local candle = require("light.candle")
local player = require("player")

local Find, Verdict = shiver.Find, shiver.Verdict

local SetDown = shiver.behaviour("set_down")

function SetDown:on_use(cx, usage)
  local wax = player.stat(cx, "wax")
  if wax == 0 and not candle.take_spare(cx) then
    return Verdict.refuse("You have no candle left.")
  end
  cx:set_stat(player.ID, "wax", 0)
  cx:remove_status(player.ID, "lit")
  for _, pos in ipairs(usage.target:neighbours()) do
    local tile = cx:tile(pos)
    if tile and tile.kind:is("cold_sconce") then
      cx:say("The old oil in the sconce catches. It will burn all night.")
      cx:set_tile(pos, "lit_sconce")
      return
    end
  end
  cx:say("You leave your candle burning on the ground.")
  candle.place(cx, usage.target, wax > 0 and wax or candle.FULL_WAX)
end

local ThrownCandle = shiver.behaviour("thrown_candle")
ThrownCandle.TOPICS = { "landed" }

function ThrownCandle:on_event(cx, event)
  -- A candle in a pack also hears of anything that is thrown at its holder.
  if event.item.id == cx:own_item() then
    cx:destroy(event.item.id)
    candle.place(cx, event.item.pos, candle.FULL_WAX)
  end
end

---Presses what is left of a burning candle onto the one in hand.
---@param cx shiver.Context
---@param item shiver.Item
local function recover(cx, item)
  local wax = player.stat(cx, "wax") + candle.wax_left(cx, item)
  if wax > candle.FULL_WAX then
    cx:give(player.ID, "candle")
    wax = wax - candle.FULL_WAX
  end
  cx:destroy(item.id)
  cx:set_stat(player.ID, "wax", wax)
  cx:add_status(player.ID, "lit")
end

local FloorCandles = shiver.behaviour("floor_candles")
FloorCandles.TOPICS = { "signal", "arrived", "item_moved" }

function FloorCandles:on_event(cx, event)
  if event.type == "item_moved" then
    if event.item.holder == player.ID and event.item.kind:is("burning_candle") then
      recover(cx, event.item)
    end
    return
  end
  -- A candle may have burnt out while the player was on another level, so arriving checks them too.
  for _, item in ipairs(cx:omniscient():items(Find.kind("burning_candle"))) do
    if candle.wax_left(cx, item) == 0 then
      cx:say(shiver.Message.new("A candle burns out."):if_seen(item.pos))
      cx:destroy(item.id)
    end
  end
end
