-- A brain returns an action, or nothing to wait. `self` is that one monster's memory.

local Goblin = shiver.monster("goblin")

function Goblin:on_monster_turn(turn)
  local prey, me = turn:nearest_enemy(), turn:me()
  if not prey then
    return turn:wander()
  end
  local escape = me.hp < me.max_hp // 2 and turn:dice():chance(60) and turn:step_away(prey.pos)
  return escape or turn:attack_or_approach(prey)
end

local Ogre = shiver.monster("ogre")

function Ogre:on_monster_turn(turn)
  local prey = turn:nearest_enemy()
  if self.aim then
    if prey and prey.pos == self.aim then
      turn:strike(turn:me(), prey, 5)
    end
    self.aim = nil
  elseif prey and turn:can_reach(prey) then
    self.aim = prey.pos
    turn:aim(turn:me().id, { prey.pos }, 1)
  elseif prey then
    return turn:step_toward(prey.pos)
  end
end

local Mould = shiver.monster("mould")

function Mould:on_monster_turn(turn)
  local prey = turn:nearest_enemy()
  if prey and turn:can_reach(prey) then
    turn:add_status(prey, "core:poisoned", 3)
  end
end
