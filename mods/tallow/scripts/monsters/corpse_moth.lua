-- A moth, which dies to put out a flame. It prefers one on the floor, so a stub can save a whole candle.

local candle = require("light.candle")
local player = require("player")
local senses = require("senses")

local Message = shiver.Message

local SPOILT_WAX = 15

local CorpseMoth = shiver.monster("corpse_moth")

function CorpseMoth:on_monster_turn(turn)
  local lure, robber = senses.nearest_item(turn, "burning_candle"), turn:seen(player.ID)
  local flame = lure and lure.pos or robber and robber:has_status("lit") and robber.pos
  if not flame then
    turn:think("resting")
    return nil
  elseif flame:distance(turn:pos()) > 1 then
    turn:think("drawn to the flame")
    return senses.walk(turn, flame)
  end

  if lure then
    turn:say(Message.new("{me} smothers the candle on the ground."):if_seen(flame))
    turn:destroy(lure.id)
  else
    turn:say("A moth blunders into your flame, and both go out.")
    turn:change_stat(player.ID, "wax", -SPOILT_WAX)
    candle.snuff(turn)
  end
  turn:remove(turn:me().id)
end
