# Model-written.
name: bakery_oven
description: Runs the deck oven of a small bakery.
person: the baker
readings:
  deck.temperature: {names: [the deck temperature, the stone], unit: degrees, low: 20, high: 300}
  bake.remaining: {names: [the baking time left, the countdown], unit: minutes, low: 0, high: 60}
events:
  bake_done:
    description: A batch finishes.
    when: [the batch is done, the bread is ready, the bake ends]
    nouns: [a finished batch, the end of a bake]
  preheated:
    description: The oven reaches its target.
    when: [the oven is up to heat, preheating finishes]
    nouns: [the end of preheating, a hot oven]
  door_ajar:
    description: The door is left open.
    when: [the door is left open, the door doesn't latch]
    nouns: [an open door, a door left ajar]
  flame_out:
    description: The burner goes out.
    when: [the flame dies, the burner fails]
    nouns: [a flame failure, a dead burner]
tools:
  preheat:
    description: Heat the oven to a temperature.
    params: {degrees: {type: integer, minimum: 50, maximum: 300}}
    doing: [heating the oven]
    ways:
      - args: {degrees: 230}
        orders: [heat the oven to 230, bring the deck up to two hundred and thirty]
        user: ["230 for the baguettes", I need it at 230 degrees]
      - args: {degrees: 180}
        orders: [preheat to 180, take the oven to a hundred and eighty]
        user: [brioche next so 180, can we have 180 please]
      - orders: [preheat the oven, warm up the deck]
        user: [get it hot for me, fire her up]
  steam:
    description: Inject a burst of steam.
    doing: [injecting steam]
    ways:
      - orders: [inject steam, mist the loaves]
        user: [give them a puff for the crust, it's too dry in the chamber, steam now, hit it with some vapour]
  set_damper:
    description: "Move the damper; 0 is shut and 100 is wide open."
    params: {percent: {type: integer, minimum: 0, maximum: 100}}
    doing: [moving the damper]
    ways:
      - args: {percent: 0}
        orders: [shut the damper, seal the flue]
        user: [keep the moisture in, damper closed]
      - args: {percent: 100}
        orders: [open the damper fully, open the flue wide]
        user: [let all the moisture out, damper all the way open]
  label_batch:
    description: Print a label for the batch.
    params: {text: {type: string}}
    doing: [printing a label]
    ways:
      - orders: ["label the batch {rye sourdough}", "print a sticker saying {contains nuts}"]
        user: ["these are {cheese scones}, tag them", "I need a label with {order for the cafe} on it", "mark this tray {gluten free}", "{day old} on the sticker please"]
  shut_down:
    description: Turn the burners off.
    doing: [shutting the oven down]
    ways:
      - orders: [shut the oven down, cut the burners]
        user: ["that's the last batch, we're done", let it go cold, oven off, no more baking today]
  get_deck_heat:
    description: Report the deck temperature.
    reads: deck.temperature
    doing: [checking the deck temperature]
    ways:
      - orders: [check the deck temperature, report how hot the stone is]
        user: [is the oven hot yet, what's the deck at, are we up to temp, how hot is it in there]
  time_left:
    description: Tell the baking time left.
    reads: bake.remaining
    doing: [checking the baking time left]
    ways:
      - orders: [check the time left, look at the countdown]
        user: [how long till the loaves are out, are the rolls nearly done, minutes to go, when does this batch finish]
none:
  - knead the dough
  - how much flour is left
  - give me a recipe for focaccia
  - shut the shop door
  - steam some milk
  - print yesterday's sales
  - why is my loaf so dense
  - warm up the van
