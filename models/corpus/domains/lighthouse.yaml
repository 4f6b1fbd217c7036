# Model-written.
name: lighthouse
description: Runs a lighthouse's lamp and fog signal.
person: the keeper
readings:
  sea.visibility: {names: [the visibility, the sight range], unit: miles, low: 0, high: 20}
  generator.fuel: {names: [the generator fuel, the diesel], unit: litres, low: 0, high: 900}
events:
  fog_in:
    description: Fog arrives.
    when: [fog rolls in, the mist comes down]
    nouns: [fog, incoming mist]
  fog_out:
    description: Fog clears.
    when: [the fog lifts, the mist clears]
    nouns: [clearing fog, the mist lifting]
  ship_close:
    description: A ship nears the reef.
    when: [a ship nears the rocks, a vessel comes too close]
    nouns: [a ship near the reef, a close vessel]
  lens_stalled:
    description: The lens stops turning.
    when: [the lens stops turning, the rotation fails]
    nouns: [a stalled lens, a rotation fault]
tools:
  light_lamp:
    description: Light the main lamp.
    doing: [lighting the lamp]
    ways:
      - orders: [light the lamp, show the beam]
        user: ["it's getting dark, let's shine", beacon on, give the sailors something to steer by, time to light up]
  douse_lamp:
    description: Put the main lamp out.
    doing: [dousing the lamp]
    ways:
      - orders: [douse the lamp, extinguish the beam]
        user: ["sun's up, we can save the bulb", beacon off, put her out, no need to shine any more]
  foghorn:
    description: "Set seconds between horn blasts; 0 silences it."
    params: {interval: {type: integer, minimum: 0, maximum: 120}}
    doing: [setting the foghorn]
    ways:
      - args: {interval: 0}
        orders: [silence the foghorn, stop the blasts]
        user: [enough of that racket, horn off]
      - args: {interval: 30}
        orders: [sound the horn every 30 seconds, blast every half minute]
        user: [a honk every thirty seconds, horn at 30]
      - orders: [sound the foghorn, start the fog signal]
        user: [they need to hear us, get the horn going]
  wash_panes:
    description: Wash the lantern's glass.
    doing: [washing the glass]
    ways:
      - orders: [wash the panes, rinse the lantern glass]
        user: [the windows are crusted with salt, the gulls have made a mess up top, clear the spray off, glass needs a clean]
  broadcast:
    description: Send a radio message to shipping.
    params: {message: {type: string}}
    doing: [broadcasting]
    ways:
      - orders: ["broadcast {buoy four is adrift}", "radio {gale expected tonight} to all ships"]
        user: ["warn the boats that {the channel is closed}", "put out {keep clear of the north reef}", "all stations, {divers in the water}", "get on the air with {landing stage damaged}"]
  get_visibility:
    description: Report the visibility.
    reads: sea.visibility
    doing: [checking the visibility]
    ways:
      - orders: [check the visibility, read the fog sensor]
        user: [how far can you see out there, is it thick outside, can ships make out the coast, how murky is it]
  dip_tank:
    description: Tell the generator fuel.
    reads: generator.fuel
    doing: [checking the generator fuel]
    ways:
      - orders: [check the diesel, dip the fuel tank]
        user: [will the fuel last till the supply boat, how much oil have we got, are we low on diesel, fuel left]
none:
  - light my pipe
  - what's that bird
  - paint the tower
  - wash my socks
  - when's the ferry
  - put some jazz on the radio
  - how old is this place
  - haul the lobster pots
