-- A grave effigy, which moves only while the player cannot see it, and only near its plinth.

local player = require("player")
local senses = require("senses")

local TETHER = 4

---Making out a shape in the gloom is not enough to hold it. The beggar's hearing is.
---@param turn shiver.Turn
---@param robber shiver.Actor
---@return boolean
local function is_watched(turn, robber)
  local is_plain = turn:light(turn:pos()) > 0 or player.stat(turn, "night_eyes") > 0
  return is_plain and robber.pos:within(turn:pos(), player.stat(turn, "sight"))
    and turn:line_of_sight(robber.pos, turn:pos())
end

local Effigy = shiver.monster("effigy")

function Effigy:on_monster_turn(turn)
  self.plinth = self.plinth or turn:pos()
  local robber = player.actor(turn)
  if is_watched(turn, robber) then
    self.is_moving = false
    turn:think("still as stone")
    return nil
  elseif robber.pos:distance(self.plinth) > TETHER or not turn:seen(player.ID) then
    self.is_moving = false
    turn:think("keeping its plinth")
    return senses.walk(turn, self.plinth)
  end
  turn:think("hunting you")
  if not self.is_moving then
    self.is_moving = true
    turn:say("Stone grinds on stone, close by.")
    return nil
  end
  return turn:attack_or_approach(robber)
end
