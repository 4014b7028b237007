-- A keener, who harms nobody, but wakes the whole barrow if light stays on her or she is struck.

local SCREAM_RANGE = 25
local TURNS_OF_BREATH = 2

local Keener = shiver.monster("keener")
Keener.breath = 0

function Keener:on_monster_turn(turn)
  local is_disturbed = turn:me():has_status("alert") or turn:light(turn:pos()) > 0 and turn:nearest_enemy() ~= nil
  if not is_disturbed then
    self.breath = 0
    turn:think("weeping")
  elseif self.breath < TURNS_OF_BREATH then
    self.breath = self.breath + 1
    turn:think("drawing breath")
    turn:say(self.breath == 1 and "The weeping stops." or "{me} draws a long breath.")
  else
    turn:say("{me} screams until there is nothing left of her. The whole barrow has heard.")
    turn:noise(turn:pos(), SCREAM_RANGE, "scream")
    turn:remove(turn:me().id)
  end
end
