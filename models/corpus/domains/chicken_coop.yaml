# Model-written.
name: chicken_coop
description: Looks after a hen house.
person: the farmer
readings:
  nest.eggs: {names: [the egg count, the eggs in the boxes], unit: eggs, low: 0, high: 24}
  drinker.level: {names: [the drinker level, the drinking water], unit: percent, low: 0, high: 100}
events:
  predator:
    description: A predator is seen.
    when: [a fox shows up, something prowls round the run]
    nouns: [a predator, a fox sighting]
  all_in:
    description: All hens are inside.
    when: [all the hens are in, the last bird goes to roost]
    nouns: [a full roost, the flock coming home]
  egg_laid:
    description: An egg is laid.
    when: [a hen lays, an egg rolls into the tray]
    nouns: [a new egg, fresh eggs]
  frost:
    description: It freezes in the coop.
    when: [it freezes, ice forms in the coop]
    nouns: [frost, a freeze]
tools:
  open_pophole:
    description: Open the hens' door.
    doing: [opening the hens' door]
    ways:
      - orders: [open the pop hole, let the hens out]
        user: [the girls want to roam, "morning, release the flock", hatch up, they've been cooped up long enough]
  close_pophole:
    description: Close the hens' door.
    doing: [closing the hens' door]
    ways:
      - orders: [close the pop hole, shut the hens in]
        user: [lock them up for the night, hatch down, keep the birds inside, tuck the ladies in safe]
  scatter_grain:
    description: Dispense grain.
    params: {grams: {type: integer, minimum: 50, maximum: 1000}}
    doing: [scattering grain]
    ways:
      - args: {grams: 200}
        orders: [scatter 200 grams, dispense two hundred grams of corn]
        user: ["200 g of feed please", give them two hundred grams]
      - orders: [scatter some grain, feed the hens]
        user: [they're peckish, breakfast for the birds]
  heat_lamp:
    description: Switch the heat lamp.
    params: {power: {enum: ["on", "off"]}}
    doing: [switching the heat lamp]
    ways:
      - args: {power: "on"}
        orders: [switch on the heat lamp, warm the chicks]
        user: [the chicks are shivering, it's perishing in there]
      - args: {power: "off"}
        orders: [switch off the heat lamp, stop warming the coop]
        user: [the little ones are too hot, no need for the red bulb now]
  run_belt:
    description: Run the manure belt.
    doing: [running the manure belt]
    ways:
      - orders: [run the manure belt, muck out the coop]
        user: [it stinks in there, clear the droppings, the poo is piling up, time for a clean under the perches]
  count_eggs:
    description: Tell the egg count.
    reads: nest.eggs
    doing: [checking the egg count]
    ways:
      - orders: [count the eggs, check the nest boxes]
        user: [have the girls laid, anything for my omelette, how many did we get today, is it worth going out with the basket]
  get_drinker:
    description: Report the drinker level.
    reads: drinker.level
    doing: [checking the drinker level]
    ways:
      - orders: [check the drinker, report the water level]
        user: [have they got enough to drink, is the trough dry, how full is the waterer, water left]
none:
  - boil me an egg
  - why is that hen losing feathers
  - let the dog out
  - shut the rooster up
  - how much do eggs sell for
  - mend the fence
  - roast a chicken
  - count the sheep
