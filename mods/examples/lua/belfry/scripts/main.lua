-- The mod that docs/tutorial.md builds.

local Bat = shiver.monster("bat")

function Bat:on_monster_turn(turn)
  local prey = turn:nearest_enemy()
  if not prey then
    return turn:wander()
  end
  if self.has_bitten then
    self.has_bitten = false
    turn:think("flitting off")
    return turn:step_away(prey.pos)
  end
  self.has_bitten = turn:can_reach(prey)
  turn:think("swooping")
  return turn:attack_or_approach(prey)
end

local Bell = shiver.behaviour("bell")
Bell.rings = 0

function Bell:on_use(cx, usage)
  if self.rings == 3 then
    return shiver.Verdict.refuse("The bell is cracked.")
  end
  self.rings = self.rings + 1
  cx:say("The bell rings out.")
  for _, bat in ipairs(cx:omniscient():actors(shiver.Find.kind("bat"):near(usage.target, 5))) do
    cx:add_status(bat, "core:stunned", 4)
  end
end

local Rope = shiver.encounter("rope")

function Rope:on_start()
  return shiver.Step.new("A rope hangs out of the dark.")
    :option_if(not self.is_pulled, "pull", "Pull it.", "nothing is left up there")
    :option("leave", "Leave it.")
end

function Rope:on_choice(cx, choice)
  if choice == "leave" then
    return shiver.Step.end_("You let it be.")
  end
  self.is_pulled = true
  cx:give(shiver.ActorId.PLAYER, "bell")
  return shiver.Step.end_("A handbell drops into your arms.")
end

local Loft = shiver.generator("loft")

function Loft:on_generate_level(level)
  local room = level:bounds():grown(-1)
  level:fill(room, "core:floor")
  for _ = 1, 4 do
    level:spawn({ kind = "bat", pos = level:dice():cell_in(room:grown(-3)) })
  end
  level:set_start(shiver.Pos.new(1, 1))
  level:set(shiver.Pos.new(3, 1), "rope")
  level:set(shiver.Pos.new(22, 10), "core:stairs_down")
end
