# Model-written.
name: camper_van
description: Runs the living area of a camper van.
person: the traveller
readings:
  tank.fresh: {names: [the fresh water, the water tank], unit: litres, low: 0, high: 120}
  solar.power: {names: [the solar output, the panels], unit: watts, low: 0, high: 400}
events:
  gusts:
    description: Strong wind hits the van.
    when: [the wind picks up, it gets gusty]
    nouns: [strong wind, gusts]
  engine_on:
    description: The engine starts.
    when: [the engine starts, we turn the key]
    nouns: [ignition, an engine start]
  engine_off:
    description: The engine stops.
    when: [the engine stops, we switch off and park]
    nouns: [engine shutdown, parking up]
  gas_low:
    description: The gas bottle runs low.
    when: [the gas runs low, the propane is nearly gone]
    nouns: [low gas, an empty bottle]
tools:
  awning:
    description: "Move the awning; 0 is stowed and 100 is fully out."
    params: {percent: {type: integer, minimum: 0, maximum: 100}}
    doing: [moving the awning]
    ways:
      - args: {percent: 0}
        orders: [stow the awning, wind the canopy in]
        user: [pack the shade away, awning in]
      - args: {percent: 100}
        orders: [extend the awning fully, roll the canopy right out]
        user: [give us all the shade there is, awning all the way out]
      - args: {percent: 40}
        orders: [extend the awning to 40 percent, set the canopy at forty]
        user: ["only 40 percent, there's a wall", awning forty]
  auto_level:
    description: Level the van on its jacks.
    doing: [levelling the van]
    ways:
      - orders: [level the van, put the jacks down]
        user: [we're on a slope, my mug keeps sliding off the table, everything's wonky, straighten us up]
  dump_grey:
    description: Empty the waste water tank.
    doing: [emptying the waste tank]
    ways:
      - orders: [dump the grey water, empty the waste tank]
        user: ["we're over the drain, let it go", get rid of the dishwater, the sink tank is full, open the waste valve]
  boiler:
    description: Switch the water heater.
    params: {"on": {type: boolean}}
    doing: [switching the boiler]
    ways:
      - args: {"on": true}
        orders: [turn the boiler on, heat the water]
        user: [I'd like a hot shower soon, the tap's running cold]
      - args: {"on": false}
        orders: [turn the boiler off, stop heating the water]
        user: ["we've all washed, save the gas", no more hot water needed]
  lower_bed:
    description: Bring the drop-down bed down.
    doing: [lowering the bed]
    ways:
      - orders: [lower the bed, drop the bunk]
        user: [I'm ready to turn in, time to sleep, set up for the night, get the mattress down from the ceiling]
  get_fresh_water:
    description: Report the fresh water.
    reads: tank.fresh
    doing: [checking the fresh water]
    ways:
      - orders: [check the fresh water, read the tank gauge]
        user: [is there enough for a shower, do we need to fill up at the tap, how much drinking water is there, tank level]
  read_solar:
    description: Read the solar output.
    reads: solar.power
    doing: [reading the solar output]
    ways:
      - orders: [check the solar output, read the panels]
        user: [are we getting any sun power, how many watts coming in, is this spot too shady to charge, what's the roof making]
none:
  - find a campsite
  - drive us to the coast
  - light the barbecue
  - empty the ashtray
  - pitch the tent
  - how much diesel is left
  - is wild camping legal here
  - lower the tyre pressure
