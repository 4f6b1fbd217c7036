# Model-written.
name: lab_centrifuge
description: Runs a laboratory centrifuge.
person: the researcher
readings:
  rotor.speed: {names: [the rotor speed, the rpm], unit: rpm, low: 0, high: 15000}
  chamber.temperature: {names: [the chamber temperature, the bowl], unit: degrees, low: -5, high: 40}
events:
  imbalance:
    description: The rotor is out of balance.
    when: [the rotor is unbalanced, it starts shaking]
    nouns: [an imbalance, vibration]
  run_started:
    description: A run starts.
    when: [a run begins, the rotor spins up]
    nouns: [the start of a run, a spin-up]
  run_ended:
    description: A run ends.
    when: [a run finishes, the rotor comes to rest]
    nouns: [the end of a run, a finished spin]
  tube_broken:
    description: A tube breaks.
    when: [a tube cracks, a sample spills]
    nouns: [a broken tube, a spill]
tools:
  spin:
    description: Start a run at a speed.
    params: {rpm: {type: integer, minimum: 500, maximum: 15000}}
    doing: [starting a run]
    ways:
      - args: {rpm: 3000}
        orders: [spin at 3000, run at three thousand rpm]
        user: [pellet these at 3000, three thousand please]
      - args: {rpm: 12000}
        orders: [spin at twelve thousand, run at 12000]
        user: ["12000 for the minipreps", take them to twelve thousand]
      - orders: [start a run, spin the samples]
        user: ["tubes are in, go", these need pelleting]
  brake:
    description: Stop the rotor.
    doing: [braking]
    ways:
      - orders: [stop the rotor, brake the run]
        user: [I forgot the counterweight, abort, "that noise is wrong, shut it down", end it early]
  pulse:
    description: Give a very short spin.
    doing: [pulsing]
    ways:
      - orders: [pulse the tubes, do a quick spin]
        user: [just get the drops off the caps, a two second whirl, flick them down, a brief burst only]
  unlatch:
    description: Release the lid.
    doing: [releasing the lid]
    ways:
      - orders: [unlatch the lid, open the centrifuge]
        user: [let me get my tubes out, pop the top, I need to load it, lid please]
  precool:
    description: Chill the chamber.
    doing: [chilling the chamber]
    ways:
      - orders: [precool the chamber, chill the rotor]
        user: [these proteins need it cold, get it icy before I start, refrigeration on, fast cool please]
  read_rpm:
    description: Read the rotor speed.
    reads: rotor.speed
    doing: [reading the rotor speed]
    ways:
      - orders: [read the rotor speed, check the rpm]
        user: [is it still turning, how fast is it going, has it got up to speed, current revs]
  get_chamber_temp:
    description: Report the chamber temperature.
    reads: chamber.temperature
    doing: [checking the chamber temperature]
    ways:
      - orders: [check the chamber temperature, read the bowl probe]
        user: [are my samples staying cold, is it down to four yet, how warm is it inside, chamber temp]
none:
  - what's the molar mass of salt
  - order pipette tips
  - book a spin class
  - write up my results
  - open the freezer
  - take my pulse
  - autoclave the flasks
  - why did the gel fail
