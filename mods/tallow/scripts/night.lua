-- The passing of the night: each trip home mends the robber and raises prices, and dawn ends the run.

local candle = require("light.candle")
local player = require("player")

local Message = shiver.Message

local INTEREST_PER_TRIP = 10
local WARNING_TURNS = 300

---@param cx shiver.Context
local function come_home(cx)
  cx:remove_status(player.ID, "lit")
  cx:heal(player.ID, player.stat(cx, "max_hp"))
  cx:change_stat(player.ID, "trips", 1)
  cx:say(Message.new("You bind your wounds. Candles are now {n}d."):with("n", candle.price(cx, 1)))
  if player.stat(cx, "debt") > 0 then
    cx:change_stat(player.ID, "debt", INTEREST_PER_TRIP)
    cx:say(Message.new("The moneylender adds {n}d of interest."):with("n", INTEREST_PER_TRIP))
  end
end

local Night = shiver.behaviour("night")
Night.TOPICS = { "arrived" }

function Night:on_event(cx, event)
  local level = cx:level()
  if level.depth > player.stat(cx, "deepest") then
    cx:set_stat(player.ID, "deepest", level.depth)
  end
  if not event.level:is("village") then
    return
  elseif event.first_visit then
    -- Even a blind beggar knows the way around the village.
    cx:reveal(level.bounds:centre(), level.bounds.width)
  end
  if player.stat(cx, "deepest") > 0 then
    come_home(cx)
  end
end

function Night:on_turn_end(cx)
  local turns_left = player.stat(cx, "dawn") - cx:turn_number()
  if turns_left > WARNING_TURNS or player.stat(cx, "debt") == 0 then
    return
  elseif turns_left == WARNING_TURNS then
    cx:say("Far off, a cock crows. The debt falls due at dawn.")
  elseif turns_left <= 0 then
    cx:lose("Dawn came with the debt unpaid, and the bailiffs came with it.")
  end
end
