# Model-written.
name: sailboat
description: Looks after the deck gear of a sailing boat.
person: the skipper
readings:
  sounder.depth: {names: [the depth, the water under the keel], unit: metres, low: 1, high: 60}
  wind.speed: {names: [the wind speed, the wind], unit: knots, low: 0, high: 50}
events:
  anchor_dragging:
    description: The anchor drags.
    when: [the anchor drags, we drift off our spot]
    nouns: [a dragging anchor, drifting at anchor]
  bilge_high:
    description: Water rises in the bilge.
    when: [the bilge fills up, we take on water]
    nouns: [a flooded bilge, high bilge water]
  shore_connected:
    description: Shore power is plugged in.
    when: [shore power comes on, we plug in at the dock]
    nouns: [a shore hookup, dock power arriving]
  shore_lost:
    description: Shore power is lost.
    when: [shore power drops, the dock cable is pulled]
    nouns: [loss of shore power, an unplugged dock cable]
tools:
  drop_anchor:
    description: Lower the anchor.
    doing: [dropping the anchor]
    ways:
      - orders: [drop the anchor, let go the hook]
        user: [this cove will do for the night, anchor down, let's stay put right here, pay out the chain please]
  weigh_anchor:
    description: Raise the anchor.
    doing: [raising the anchor]
    ways:
      - orders: [raise the anchor, haul in the chain]
        user: [up with the hook, time to leave this bay, anchors aweigh, get that thing off the seabed]
  pump_bilge:
    description: Pump out the bilge.
    doing: [pumping the bilge]
    ways:
      - orders: [pump the bilge, bail out the hull]
        user: [there's water sloshing under the floorboards, my feet are wet down here, get the water out of her, run the pump]
  steer:
    description: "Set the autopilot's compass heading; 0 is north."
    params: {heading: {type: integer, minimum: 0, maximum: 359}}
    doing: [changing course]
    ways:
      - args: {heading: 270}
        orders: [steer 270, come round to due west]
        user: [make it two seventy, head west]
      - args: {heading: 0}
        orders: [steer north, point the bow due north]
        user: [take us north, northbound please]
      - orders: [change course, set a new heading]
        user: [we're going the wrong way, I want a different bearing]
  log_entry:
    description: Write in the ship's log.
    params: {entry: {type: string}}
    doing: [writing in the log]
    ways:
      - orders: ["log {passed the lighthouse}", "write {reefed the main} in the logbook"]
        user: ["note down {dolphins off the bow}", "for the record, {engine oil topped up}", "put {left harbour at dawn} in the book", "can you add {crew all well} to the log"]
  read_depth:
    description: Read the depth.
    reads: sounder.depth
    doing: [reading the depth]
    ways:
      - orders: [take a sounding, check the depth]
        user: [how much water is under us, are we about to run aground, is it shallow here, depth]
  get_wind:
    description: Report the wind speed.
    reads: wind.speed
    doing: [checking the wind speed]
    ways:
      - orders: [check the wind, read the anemometer]
        user: [how hard is it blowing, what's the breeze doing, is it gusty up top, how many knots of wind]
none:
  - hoist the spinnaker
  - when is high tide
  - pump up the dinghy
  - call the marina
  - how do I tie a bowline
  - drop me at the station
  - how deep is the Atlantic
  - raise the flag
