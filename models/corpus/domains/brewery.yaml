# Model-written.
name: brewery
description: Runs the kettle and fermenter of a small brewery.
person: the brewer
readings:
  fermenter.gravity: {names: [the gravity, the sugar reading], unit: degrees Plato, low: 0, high: 20}
  fermenter.pressure: {names: [the tank pressure, the head pressure], unit: psi, low: 0, high: 30}
events:
  boil_over:
    description: The kettle foams over.
    when: [the kettle boils over, foam reaches the rim]
    nouns: [a boil-over, rising foam]
  stalled:
    description: Fermentation stalls.
    when: [fermentation stalls, the airlock goes still]
    nouns: [a stuck ferment, a stall]
  keg_full:
    description: A keg is full.
    when: [a keg fills up, the keg is topped off]
    nouns: [a full keg, a finished fill]
  co2_alarm:
    description: Carbon dioxide builds up in the cellar.
    when: [the gas alarm sounds, CO2 builds up]
    nouns: [a gas alarm, high CO2]
tools:
  add_hops:
    description: Drop hops into the kettle.
    params: {grams: {type: integer, minimum: 10, maximum: 2000}}
    doing: [adding hops]
    ways:
      - args: {grams: 500}
        orders: [add 500 grams of hops, drop in half a kilo of hops]
        user: [five hundred grams of cascade now, hop it with 500]
      - orders: [add hops, dose the kettle]
        user: [it needs more bitterness, time for the aroma addition]
  cold_crash:
    description: Chill the fermenter to near freezing.
    doing: [chilling the fermenter]
    ways:
      - orders: [cold crash the tank, chill the fermenter]
        user: [drop the yeast out, get that beer ice cold, "it's done, crash it", glycol to max]
  rakes:
    description: Run or stop the mash rakes.
    params: {running: {type: boolean}}
    doing: [switching the rakes]
    ways:
      - args: {running: true}
        orders: [start the rakes, stir the mash]
        user: [there are dough balls in the tun, give the grain a mix]
      - args: {running: false}
        orders: [stop the rakes, leave the mash to rest]
        user: [enough stirring, let the grain bed settle]
  clean_in_place:
    description: Run the cleaning cycle.
    doing: [cleaning the tank]
    ways:
      - orders: [run the cleaning cycle, sanitise the tank]
        user: [that vessel's filthy, send the caustic round, cip please, scrub it out before the next batch]
  chalk_tap:
    description: Put a beer's name on the taproom board.
    params: {beer: {type: string}}
    doing: [updating the board]
    ways:
      - orders: ["put {Foggy Dog Stout} on the board", "list {summer pale} in the taproom"]
        user: ["the new one's called {Red Herring}, post it", "show {barrel aged porter} on the menu", "board should say {house lager}", "we're pouring {Old Boot} now, chalk it up"]
  read_gravity:
    description: Read the gravity.
    reads: fermenter.gravity
    doing: [reading the gravity]
    ways:
      - orders: [take a gravity reading, check the hydrometer]
        user: [has it fermented out, how much sugar is left, is the yeast done, what's the plato]
  get_pressure:
    description: Report the tank pressure.
    reads: fermenter.pressure
    doing: [checking the tank pressure]
    ways:
      - orders: [check the tank pressure, read the gauge]
        user: [how many psi in the tank, is it building up in there, what's the gauge on, is the vessel overpressured]
none:
  - pour me a pint
  - what goes well with stout
  - brew some tea
  - order more malt
  - clean my boots
  - file the duty return
  - explain gravity to me
  - how do I cure a hangover
