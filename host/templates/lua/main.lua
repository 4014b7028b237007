-- A monster. `self` is its memory, which the game keeps from turn to turn.

local Stalker = shiver.monster("stalker")

function Stalker:on_monster_turn(turn)
  local prey = turn:nearest_enemy()
  if prey then
    self.last_seen = prey.pos
    turn:think("stalking")
    return turn:attack_or_approach(prey)
  end
  turn:think("searching")
  return self.last_seen and turn:step_toward(self.last_seen) or turn:wander()
end
