# Model-written.
name: aquarium
description: "Feeds, lights and heats a fish tank."
person: the keeper
readings:
  water.temperature: {names: [the water temperature, the water], unit: degrees, low: 18, high: 32}
  water.nitrate: {names: [the nitrate level, nitrate], unit: ppm, low: 0, high: 80}
events:
  filter_clogged:
    description: The filter clogs.
    when: [the filter gets blocked, the filter is clogged, something jams the filter]
    nouns: [a clogged filter, filter blockages]
  lid_opened:
    description: The lid is lifted.
    when: [the lid opens, someone lifts the cover]
    nouns: [an open lid, the cover coming off]
  lid_closed:
    description: The lid is put back.
    when: [the lid closes, the cover goes back on]
    nouns: [the lid closing, a replaced cover]
  leak:
    description: Water is found under the tank.
    when: [the tank leaks, the floor gets wet]
    nouns: [a leak, water on the floor]
tools:
  feed_fish:
    description: Feed the fish.
    params: {portion: {enum: [small, large]}}
    doing: [feeding the fish]
    ways:
      - args: {portion: small}
        orders: [give the fish a small portion, give the fish a snack]
        user: [just a nibble for the fish please, the fish could use a little something]
      - args: {portion: large}
        orders: [drop in a big meal, serve a large portion]
        user: ["they're starving, give them plenty", a proper feast for the tetras]
      - orders: [feed the fish, drop in some flakes]
        user: [the fish look hungry, dinner time for the guppies]
  tank_lamp:
    description: Switch the lamp over the tank.
    params: {lit: {type: boolean}}
    doing: [switching the lamp]
    ways:
      - args: {lit: true}
        orders: [light up the tank, turn the lamp on]
        user: [I can't see the fish, lamp on]
      - args: {lit: false}
        orders: [darken the tank, switch off the lamp]
        user: ["bedtime for the fish, lights out", kill the light would you]
  start_bubbler:
    description: Start the air pump.
    doing: [starting the air pump]
    ways:
      - orders: [start the bubbler, aerate the water]
        user: [the fish are gasping at the surface, bubbles please, they need more oxygen, could you get the air stone going]
  stop_bubbler:
    description: Stop the air pump.
    doing: [stopping the air pump]
    ways:
      - orders: [stop the bubbler, cut the air pump]
        user: [enough bubbles, that gurgling is driving me mad, air off, we don't need the air stone running any more]
  read_temperature:
    description: Read the water temperature.
    reads: water.temperature
    doing: [reading the water temperature]
    ways:
      - orders: [check the water temperature, read the thermometer]
        user: [how warm is the tank, is the water too cold, "what are they swimming in, degrees wise", tank temp]
  get_nitrate:
    description: Report the nitrate level.
    reads: water.nitrate
    doing: [checking the nitrate level]
    ways:
      - orders: [test for nitrate, report the nitrate level]
        user: [how's the water chemistry, are the nitrates high, what does the test probe say, is the water still healthy for them]
none:
  - feed the cat
  - how long do goldfish live
  - order more flakes
  - scrape the algae off the glass
  - how warm is it outside
  - start the dishwasher
  - is that snail dead
  - add some salt to the tank
