# Model-written.
name: tower_crane
description: Assists a tower crane's operator.
person: the crane operator
readings:
  hook.load: {names: [the hook load, the weight on the hook], unit: tonnes, low: 0, high: 12}
  jib.wind: {names: [the wind at the jib, the wind], unit: metres a second, low: 0, high: 30}
events:
  overload:
    description: The load limit is passed.
    when: [the load is too heavy, the limiter trips]
    nouns: [an overload, excess weight]
  slack_rope:
    description: The rope goes slack.
    when: [the rope goes slack, the load touches down]
    nouns: [a slack rope, a landed load]
  zone_entered:
    description: A worker enters the drop zone.
    when: [someone walks under the load, a worker enters the zone]
    nouns: [a person below, a zone entry]
  zone_clear:
    description: The drop zone clears.
    when: [the zone is clear, everyone has moved away]
    nouns: [a clear zone, the all clear]
tools:
  hoist:
    description: Move the hook.
    params: {direction: {enum: [up, down]}}
    doing: [moving the hook]
    ways:
      - args: {direction: up}
        orders: [hoist the load, raise the hook]
        user: [take it skyward, get it off the ground]
      - args: {direction: down}
        orders: [lower the load, pay out the rope]
        user: [bring it down to the lads, ease it onto the deck]
  trolley:
    description: Run the trolley to a radius.
    params: {metres: {type: integer, minimum: 3, maximum: 60}}
    doing: [moving the trolley]
    ways:
      - args: {metres: 35}
        orders: [trolley out to 35 metres, set the radius to thirty five]
        user: [I need it at 35, reach thirty five metres]
      - orders: [move the trolley, change the radius]
        user: [run it along the jib, I need a different reach]
  swing:
    description: Swing the jib.
    params: {side: {enum: [left, right]}}
    doing: [swinging the jib]
    ways:
      - args: {side: left}
        orders: [swing left, slew the jib anticlockwise]
        user: [over to the left, bring her round leftwards]
      - args: {side: right}
        orders: [swing right, slew the jib clockwise]
        user: [to the right a touch, come right]
  weathervane:
    description: Free the jib to turn with the wind.
    doing: [freeing the jib]
    ways:
      - orders: [put the crane in free slew, let the jib weathervane]
        user: ["I'm knocking off, let it drift with the wind", out of service mode, leave her loose for the night, take the slew brake off]
  floodlights:
    description: Turn on the work lights.
    doing: [lighting the site]
    ways:
      - orders: [turn on the floodlights, light the site]
        user: [I can't see the slinger, it's pitch black down there, lamps please, "losing daylight, help me out"]
  get_hook_load:
    description: Report the hook load.
    reads: hook.load
    doing: [checking the hook load]
    ways:
      - orders: [check the hook load, weigh the lift]
        user: [what's hanging on me, how heavy is this beam, are we within the chart, tonnage]
  read_anemometer:
    description: Read the wind at the jib.
    reads: jib.wind
    doing: [reading the wind at the jib]
    ways:
      - orders: [read the anemometer, check the wind]
        user: [is it too breezy to lift, how strong are the gusts, what's it blowing, wind speed up here]
none:
  - pour the concrete
  - send my lunch up
  - fold a paper crane
  - when's the steel arriving
  - lower my rent
  - push the swing
  - call the foreman
  - how tall will the building be
