-- The barrow king, who wakes when his hoard is lit or his crown is taken, and follows the player between levels.

local player = require("player")
local senses = require("senses")

local Find = shiver.Find

-- The rim of a candle's light is fainter than this, so the player sees the hoard a step before it is too late.
local WAKING_LIGHT = 40
-- He follows if he is this near as the player leaves, and comes this many turns behind.
local FOLLOWING_RANGE, HEAD_START = 20, 6
local TURNS_ABOVE_GROUND = 25

local BarrowKing = shiver.monster("barrow_king")

function BarrowKing:on_monster_turn(turn)
  local me = turn:me()
  if not turn:level().is_dark then
    self.leaves_at = self.leaves_at or turn:turn_number() + TURNS_ABOVE_GROUND
    if turn:turn_number() >= self.leaves_at then
      turn:say("The king cannot long bear the open sky. He sinks into the green.")
      turn:remove(me.id)
      return nil
    end
  end
  local crown = senses.nearest_item(turn, "crown")
  if not crown or turn:tile(crown.pos).kind:is("hoard") then
    turn:think("hunting you")
    return turn:attack_or_approach(player.actor(turn))
  elseif crown.pos:distance(me.pos) > 1 then
    turn:think("after his crown")
    return turn:step_toward(crown.pos)
  end
  turn:say("The king takes up his crown, and sinks with it into the earth.")
  turn:destroy(crown.id)
  turn:remove(me.id)
end

---@param cx shiver.Context
---@param king shiver.Actor
---@return boolean
local function is_hoard_lit(cx, king)
  for _, pos in ipairs(cx:tiles(Find.kind("hoard"):near(king.pos, 3))) do
    if cx:light(pos) >= WAKING_LIGHT then
      return true
    end
  end
  return false
end

local HoardWatch = shiver.behaviour("hoard_watch")

function HoardWatch:on_turn_end(cx)
  local id = cx:own_actor()
  local king = id and cx:omniscient():actor(id)
  -- He sleeps through a rival's lantern, since the player could do nothing about that.
  if not king or not king.asleep or not king.pos:within(player.actor(cx).pos, 8) then
    return
  elseif player.find(cx, "crown") or is_hoard_lit(cx, king) then
    cx:say('Gold slides from a rising shape. "WHO COUNTS MY TREASURE?"')
    cx:set_asleep(king.id, false)
  end
end

-- A monster cannot take stairs. So this behaviour of the player removes the king as they leave, and makes him again.
local Pursuit = shiver.behaviour("pursuit")
Pursuit.TOPICS = { "arrived", "signal" }

function Pursuit:before_action(cx, _, action)
  if action.type ~= "stairs" then
    return
  end
  local near = Find.kind("barrow_king"):near(player.actor(cx).pos, FOLLOWING_RANGE)
  for _, king in ipairs(cx:omniscient():actors(near)) do
    if not king.asleep then
      self.king_hp = king.hp
      cx:remove(king.id)
    end
  end
end

function Pursuit:on_event(cx, event)
  if not self.king_hp then
    return
  elseif event.type == "arrived" then
    self.entrance = player.actor(cx).pos
    cx:say("A heavy tread follows you on the stair.")
    cx:timer(HEAD_START, { name = "king_comes", actor = player.ID })
  elseif event.signal.name:is("king_comes") and self.entrance then
    cx:say("The barrow king has followed you!")
    cx:spawn({ kind = "barrow_king", pos = self.entrance, hp = self.king_hp, asleep = false })
    self.king_hp, self.entrance = nil, nil
  end
end
