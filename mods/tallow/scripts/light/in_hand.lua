-- The candle in the player's hand: lighting it, snuffing it, and its burning down.

local candle = require("light.candle")
local player = require("player")

local LOW_WAX = 20

local Flame = shiver.behaviour("flame")

function Flame:on_use(cx)
  if player.is(cx, "lit") then
    cx:say("You pinch out the flame.")
    candle.snuff(cx)
  elseif player.stat(cx, "wax") > 0 or candle.take_spare(cx) then
    cx:say("You light your candle.")
    cx:remove_status(player.ID, "dazzled")
    cx:add_status(player.ID, "lit")
  else
    return shiver.Verdict.refuse("You have no candle left.")
  end
end

local BurnDown = shiver.behaviour("burn_down")

function BurnDown:on_turn_end(cx)
  if cx:own_actor() ~= player.ID then
    return
  end
  local wax = player.stat(cx, "wax") - 1
  cx:change_stat(player.ID, "wax", -1)
  if wax == LOW_WAX and not player.find(cx, "candle") then
    cx:say("Your last candle is burning low.")
  elseif wax <= 0 and candle.take_spare(cx) then
    cx:say("You light a fresh candle from the stub of the last.")
  elseif wax <= 0 then
    cx:say("Your last candle gutters, and goes out.")
    candle.snuff(cx)
  end
end
