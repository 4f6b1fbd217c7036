# Model-written.
name: pottery_kiln
description: Fires a kiln and drives a potter's wheel.
person: the potter
readings:
  kiln.temperature: {names: [the kiln temperature, the chamber], unit: degrees, low: 20, high: 1300}
  firing.energy: {names: [the energy used, the meter], unit: kilowatt hours, low: 0, high: 80}
events:
  peak_reached:
    description: The firing reaches its peak.
    when: [the kiln hits its peak, top temperature is reached]
    nouns: [peak heat, the top of the firing]
  cooled:
    description: The kiln has cooled.
    when: [the kiln has cooled, it's safe to unload]
    nouns: [a cool kiln, the end of cooling]
  element_failed:
    description: A heating element fails.
    when: [an element burns out, a coil breaks]
    nouns: [a broken element, a coil failure]
  lid_lifted:
    description: The lid is lifted.
    when: [someone lifts the lid, the kiln is opened]
    nouns: [a lifted lid, an opened kiln]
tools:
  fire:
    description: Start a firing.
    params: {schedule: {enum: [bisque, glaze]}}
    doing: [starting a firing]
    ways:
      - args: {schedule: bisque}
        orders: [start a bisque firing, run the biscuit schedule]
        user: ["these are raw clay, first firing", bisque them]
      - args: {schedule: glaze}
        orders: [start a glaze firing, run the glaze schedule]
        user: [they're all dipped and ready for the second firing, glaze fire please]
      - orders: [fire the kiln, start a firing]
        user: ["it's loaded, go", bake these pots]
  abort_firing:
    description: Cut the elements.
    doing: [aborting the firing]
    ways:
      - orders: [abort the firing, cut the elements]
        user: ["something exploded in there, stop", kiln off, "I picked the wrong program, cancel it", quit heating]
  wheel:
    description: "Set the wheel's speed; 0 stops it."
    params: {rpm: {type: integer, minimum: 0, maximum: 300}}
    doing: [setting the wheel]
    ways:
      - args: {rpm: 0}
        orders: [stop the wheel, bring the wheel to rest]
        user: [hold it still so I can cut this off, no more spinning]
      - args: {rpm: 200}
        orders: [spin the wheel at 200, set the wheel to two hundred]
        user: ["200 rpm for centring", give me two hundred]
  soak:
    description: Hold the present temperature for a while.
    params: {minutes: {type: integer, minimum: 5, maximum: 120}}
    doing: [holding the temperature]
    ways:
      - args: {minutes: 20}
        orders: [soak for 20 minutes, hold the heat for twenty minutes]
        user: [keep it there twenty minutes, a 20 minute hold]
      - orders: [add a soak, hold this temperature]
        user: [stay at this heat a while, let it dwell here]
  fume_hood:
    description: Run the fume extractor.
    doing: [extracting fumes]
    ways:
      - orders: [run the fume hood, extract the fumes]
        user: [it reeks of sulphur, my eyes are stinging, get this smell out, extractor please]
  read_pyrometer:
    description: Read the kiln temperature.
    reads: kiln.temperature
    doing: [reading the kiln temperature]
    ways:
      - orders: [read the pyrometer, check the kiln temperature]
        user: [is it cool enough to unload, how hot are the pots, "where's the firing got to, in degrees", kiln temp]
  get_energy:
    description: Report the energy used.
    reads: firing.energy
    doing: [checking the energy used]
    ways:
      - orders: [check the energy used, read the meter]
        user: [how much electricity has this taken, is it guzzling power, units so far, what's the consumption]
none:
  - mix a blue glaze
  - why did my mug crack
  - fire the apprentice
  - soak the beans
  - wedge this clay
  - price these bowls
  - change the wheel on my bike
  - wrap the vase for posting
