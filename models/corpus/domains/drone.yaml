# Model-written.
name: drone
description: Flies a camera drone.
person: the pilot
readings:
  flight.altitude: {names: [the altitude, the height], unit: metres, low: 0, high: 120}
  pack.charge: {names: [the battery, the charge], unit: percent, low: 0, high: 100}
events:
  signal_lost:
    description: The radio link drops.
    when: [the signal drops, we lose the link]
    nouns: [signal loss, a dropped link]
  signal_back:
    description: The radio link returns.
    when: [the signal comes back, the link is restored]
    nouns: [a restored link, reconnection]
  obstacle:
    description: An obstacle is ahead.
    when: [something is in the way, an obstacle appears]
    nouns: [an obstacle, a near collision]
  geofence:
    description: The drone reaches restricted airspace.
    when: [it reaches the boundary, we near a no-fly zone]
    nouns: [a geofence warning, restricted airspace]
tools:
  take_off:
    description: Take off and hover.
    doing: [taking off]
    ways:
      - orders: [take off, launch the drone]
        user: [up we go, get it in the air, let's fly, "all clear, lift off"]
  land:
    description: Land on the spot.
    doing: [landing]
    ways:
      - orders: [land, set it down where it is]
        user: [put her on the ground right there, touch down, "down now, wherever you are", end the flight on this spot]
  return_home:
    description: Fly back to the launch point.
    doing: [flying home]
    ways:
      - orders: [return home, fly back to the launch point]
        user: [come back to me, "I've lost sight of it, bring it here", back to base, recall the bird]
  gimbal:
    description: "Tilt the camera; 0 is the horizon and 90 is straight down."
    params: {pitch: {type: integer, minimum: 0, maximum: 90}}
    doing: [tilting the camera]
    ways:
      - args: {pitch: 90}
        orders: [point the camera straight down, look directly below]
        user: [I want a top-down view, show me what's right underneath]
      - args: {pitch: 0}
        orders: [level the camera, aim at the horizon]
        user: [look straight ahead, give me the skyline]
  capture:
    description: Take a photo or a video.
    params: {mode: {enum: [photo, video]}}
    doing: [capturing]
    ways:
      - args: {mode: photo}
        orders: [take a photo, snap a still]
        user: [ooh get a picture of that, one for the album]
      - args: {mode: video}
        orders: [record video, start filming]
        user: [I want footage of this, get a clip]
  get_altitude:
    description: Report the altitude.
    reads: flight.altitude
    doing: [checking the altitude]
    ways:
      - orders: [report the altitude, check the height]
        user: [how high are we, how far up is it, what's our height above ground, are we near the ceiling limit]
  read_battery:
    description: Read the battery.
    reads: pack.charge
    doing: [reading the battery]
    ways:
      - orders: [check the battery, read the charge]
        user: [how much juice has it got, can we stay up much longer, power left, is the pack getting low]
none:
  - do a backflip
  - do I need a permit here
  - book a flight home
  - deliver a pizza
  - edit the footage
  - take off my jacket
  - how high is Everest
  - replace the propellers
