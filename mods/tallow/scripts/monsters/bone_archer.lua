-- An archer, which keeps its post and shoots at whoever is lit. Its draw is heard a turn before the arrow flies.

local senses = require("senses")

local ARROW_SIDES = 7

---The cells that an arrow would cross, if it would reach a lit `target`.
---@param turn shiver.Turn
---@param target shiver.Actor
---@return shiver.Pos[]?
local function clear_shot(turn, target)
  local line = turn:line_of_fire(turn:pos(), target.pos)
  return turn:light(target.pos) > 0 and line[#line] == target.pos and line or nil
end

local BoneArcher = shiver.monster("bone_archer")

function BoneArcher:on_monster_turn(turn)
  local was_drawn = self.is_drawn
  self.is_drawn = false
  local target = senses.watch(self, turn)
  if target and turn:can_reach(target) then
    turn:think("clubbing you")
    return shiver.Action.attack(target.id)
  end
  local line = target and clear_shot(turn, target)
  if not target or not line then
    turn:think(turn:me():has_status("alert") and "seeking a mark" or "unwary")
  elseif was_drawn then
    turn:think("shooting")
    turn:show_missile(line, "-", "white")
    turn:strike(turn:me().id, target.id, ARROW_SIDES)
  else
    self.is_drawn = true
    turn:think("drawing its bow")
    turn:say("A bowstring creaks.")
    turn:add_status(target.id, "marked", 1)
  end
end
