local Clerk = shiver.monster("clerk")

function Clerk:on_monster_turn(turn)
  self.count = (self.count or 0) + 1
  turn:add_to_profile("counts", self.count)
  turn:say("Count " .. self.count .. ".")
end
