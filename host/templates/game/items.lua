local Salve = shiver.behaviour("salve")

function Salve:on_use(cx, usage)
  cx:heal(usage.user, 12)
  cx:remove_status(usage.user, "core:poisoned")
end

-- `self` is the memory of this one horn.
local Horn = shiver.behaviour("horn")
Horn.blasts = 3

function Horn:on_use(cx, usage)
  if self.blasts == 0 then
    return shiver.Verdict.refuse("The horn is cracked.")
  end
  self.blasts = self.blasts - 1
  for _, actor in ipairs(cx:omniscient():actors(shiver.Find.all():near(usage.target, 4))) do
    if actor.id ~= usage.user then
      cx:add_status(actor, "core:stunned", 3)
    end
  end
end
