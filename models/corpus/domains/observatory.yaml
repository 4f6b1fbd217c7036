# Model-written.
name: observatory
description: Runs a telescope and its dome.
person: the astronomer
readings:
  sky.cloud: {names: [the cloud cover, the cloud], unit: percent, low: 0, high: 100}
  camera.temperature: {names: [the sensor temperature, the camera chip], unit: degrees, low: -30, high: 25}
events:
  rain:
    description: Rain begins.
    when: [it starts raining, drops hit the sensor]
    nouns: [rain, a shower]
  dusk:
    description: Night falls.
    when: [it gets dark, the sun goes down]
    nouns: [dusk, nightfall]
  dawn:
    description: Day breaks.
    when: [the sun comes up, it gets light]
    nouns: [dawn, daybreak]
  guide_lost:
    description: The guide star is lost.
    when: [tracking is lost, the guide star disappears]
    nouns: [a lost guide star, a tracking failure]
tools:
  dome_shutter:
    description: Open or close the dome.
    params: {open: {type: boolean}}
    doing: [moving the shutter]
    ways:
      - args: {open: true}
        orders: [open the dome, roll back the shutter]
        user: [let's see the sky, slit open please]
      - args: {open: false}
        orders: [close the dome, cover the telescope]
        user: [button it up before we get wet, shutter shut]
  slew:
    description: Point the telescope at an object.
    params: {target: {type: string}}
    doing: [pointing the telescope]
    ways:
      - orders: ["point at {Saturn}", "slew to {the Orion nebula}"]
        user: ["show me {Jupiter}", "I'd love a look at {M31}", "swing over to {Vega} please", "can we find {the double cluster}"]
  expose:
    description: Take an exposure.
    params: {seconds: {type: integer, minimum: 1, maximum: 900}}
    doing: [taking an exposure]
    ways:
      - args: {seconds: 120}
        orders: [expose for 120 seconds, take a two minute frame]
        user: [a 120 second sub please, collect light for two minutes]
      - orders: [take an exposure, capture a frame]
        user: [get a picture of that, shoot it]
  park_mount:
    description: Return the telescope to its rest position.
    doing: [parking the telescope]
    ways:
      - orders: [park the telescope, stow the mount]
        user: [we're finished observing, send the scope home, put it to bed, back to the rest position]
  autofocus:
    description: Focus the optics.
    doing: [focusing]
    ways:
      - orders: [refocus the telescope, sharpen the image]
        user: [the stars look like doughnuts, it's all blurry, everything's fuzzy, run focus]
  get_cloud_cover:
    description: Report the cloud cover.
    reads: sky.cloud
    doing: [checking the cloud cover]
    ways:
      - orders: [check the cloud cover, look at the sky sensor]
        user: [is it clear tonight, any stars showing, how overcast is it, are the skies good enough]
  read_chip_temp:
    description: Read the sensor temperature.
    reads: camera.temperature
    doing: [reading the sensor temperature]
    ways:
      - orders: [read the sensor temperature, check the camera's cooling]
        user: [is the ccd cold yet, how chilly is the chip, has the camera cooled down, sensor temp]
none:
  - how far away is Mars
  - park the car
  - read my horoscope
  - clean the mirror
  - open the champagne
  - when is the next eclipse
  - help me focus on my thesis
  - name a star after me
