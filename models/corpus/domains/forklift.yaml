# Model-written.
name: forklift
description: Assists the driver of a warehouse forklift.
person: the driver
readings:
  forks.load: {names: [the weight on the forks, the load], unit: kilograms, low: 0, high: 2500}
  battery.charge: {names: [the battery charge, the battery], unit: percent, low: 0, high: 100}
events:
  impact:
    description: The truck hits something.
    when: [the truck hits something, there's a collision]
    nouns: [an impact, a crash]
  pedestrian:
    description: A person walks close.
    when: [someone walks nearby, a person steps into the aisle]
    nouns: [a pedestrian, people on foot]
  seated:
    description: The driver sits down.
    when: [the driver gets on, someone takes the seat]
    nouns: [a driver boarding, an occupied seat]
  unseated:
    description: The driver leaves the seat.
    when: [the driver gets off, the seat is vacated]
    nouns: [an empty seat, the driver leaving]
tools:
  fork_height:
    description: "Move the forks to a height in centimetres; 0 is the floor."
    params: {cm: {type: integer, minimum: 0, maximum: 500}}
    doing: [moving the forks]
    ways:
      - args: {cm: 0}
        orders: [lower the forks to the floor, set the pallet down]
        user: [all the way down, ground it]
      - args: {cm: 150}
        orders: [lift the forks to 150, raise the load to a hundred and fifty centimetres]
        user: [up to 150 cm, "that shelf is at 150, take it there"]
      - orders: [raise the forks, lift the pallet]
        user: [take it up, higher please]
  tilt_mast:
    description: Tilt the mast.
    params: {direction: {enum: [forward, back]}}
    doing: [tilting the mast]
    ways:
      - args: {direction: back}
        orders: [tilt the mast back, lean the load toward the cab]
        user: [tip it towards me, "it's sliding off the front, rock it back"]
      - args: {direction: forward}
        orders: [tilt the mast forward, angle the tips down]
        user: [lean it away from me, nose forward a bit]
  horn:
    description: Sound the horn.
    doing: [sounding the horn]
    ways:
      - orders: [sound the horn, honk]
        user: [let them know I'm coming, "blind corner, give it a beep", toot toot, warn that guy]
  apply_brake:
    description: Apply the parking brake.
    doing: [applying the brake]
    ways:
      - orders: [apply the parking brake, secure the truck]
        user: [don't let it roll, handbrake on, "I'm hopping off, hold her still", we're creeping down the ramp]
  release_brake:
    description: Release the parking brake.
    doing: [releasing the brake]
    ways:
      - orders: [release the parking brake, free the wheels]
        user: [ready to roll, handbrake off, let me drive away, "the brake's still holding me, let go"]
  weigh_load:
    description: Tell the weight on the forks.
    reads: forks.load
    doing: [checking the weight on the forks]
    ways:
      - orders: [weigh the pallet, check the load]
        user: [how heavy is this thing, am I over capacity, "what am I carrying, in kilos", what's on the scale]
  get_charge:
    description: Report the battery charge.
    reads: battery.charge
    doing: [checking the battery charge]
    ways:
      - orders: [check the battery, report the charge]
        user: [will I make it to the end of the shift, how much juice is left, do I need to plug in, battery level]
none:
  - where does this pallet go
  - wrap the boxes
  - raise my wages
  - when is my break
  - open the loading dock
  - how heavy is an elephant
  - renew my licence
  - scan this barcode
