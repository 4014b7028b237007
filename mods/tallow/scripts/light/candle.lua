-- What can be done with a candle. The one in hand is the stat `wax`, with the status `lit` while it burns.
-- Spare ones are items, and so is one that burns on the floor.

local player = require("player")

local candle = { FULL_WAX = 100 }

local PRICE_RISE_PER_TRIP = 3
local DAZZLED_TURNS = 8

---What the dealer asks for a candle, now or after `more_trips`.
---@param cx shiver.Context
---@param more_trips? integer
---@return integer
function candle.price(cx, more_trips)
  local trips = player.stat(cx, "trips") + (more_trips or 0)
  return cx:definition("item", "candle"):property("price") + PRICE_RISE_PER_TRIP * trips
end

---Takes a spare candle in hand, and says whether there was one.
---@param cx shiver.Context
---@return boolean
function candle.take_spare(cx)
  local spares = player.find(cx, "candle")
  if spares then
    cx:set_count(spares.id, spares:count() - 1)
    cx:set_stat(player.ID, "wax", candle.FULL_WAX)
  end
  return spares ~= nil
end

---@param cx shiver.Context
function candle.snuff(cx)
  cx:remove_status(player.ID, "lit")
  if not player.is(cx, "blind_beggar") then
    cx:add_status(player.ID, "dazzled", DAZZLED_TURNS)
  end
end

---Leaves a candle burning at `pos` for `wax` turns.
---@param cx shiver.Context
---@param pos shiver.Pos
---@param wax integer
function candle.place(cx, pos, wax)
  local item = cx:give(pos, "burning_candle")
  cx:store(item, "out_at", cx:turn_number() + wax)
  cx:timer(wax, shiver.Signal.new("guttering"))
end

---The turns that are left in a burning candle. One that a map has placed is always whole.
---@param cx shiver.Context
---@param item shiver.Item
---@return integer
function candle.wax_left(cx, item)
  local out_at = cx:load(item.id, "out_at")
  return out_at and math.max(0, out_at - cx:turn_number()) or candle.FULL_WAX
end

return candle
