# Model-written.
name: sauna
description: Heats and airs a sauna.
person: the bather
readings:
  cabin.temperature: {names: [the cabin temperature, the heat], unit: degrees, low: 15, high: 110}
  cabin.humidity: {names: [the humidity, the moisture], unit: percent, low: 5, high: 80}
events:
  ready:
    description: The cabin reaches its temperature.
    when: [the sauna is ready, the cabin gets up to heat]
    nouns: [a ready sauna, reaching temperature]
  no_movement:
    description: A bather has been still for long.
    when: [nobody has moved for a while, a bather seems asleep]
    nouns: [a motionless bather, long stillness]
  heater_tripped:
    description: The safety cutout trips.
    when: [the heater trips, the cutout fires]
    nouns: [a tripped heater, a safety cutout]
  bucket_empty:
    description: The water bucket is empty.
    when: [the bucket runs dry, the water is used up]
    nouns: [an empty bucket, running out of water]
tools:
  heat_to:
    description: Set the stove's target.
    params: {degrees: {type: integer, minimum: 40, maximum: 110}}
    doing: [heating the sauna]
    ways:
      - args: {degrees: 85}
        orders: [heat the sauna to 85, set the stove to eighty five]
        user: [I like it at 85, eighty five degrees tonight]
      - orders: [heat the sauna, change the temperature]
        user: [I fancy a sweat, get the stove going]
  ladle:
    description: Pour water on the stones.
    doing: [pouring water on the stones]
    ways:
      - orders: [pour water on the stones, throw a ladle]
        user: [more steam, let's have some loyly, make the rocks hiss, "it's a bit dry, splash some on"]
  aroma:
    description: Release a scent.
    params: {scent: {enum: [eucalyptus, birch, tar]}}
    doing: [releasing a scent]
    ways:
      - args: {scent: eucalyptus}
        orders: [release eucalyptus, add the eucalyptus oil]
        user: ["my nose is blocked, eucalyptus please", make it smell of eucalyptus]
      - args: {scent: birch}
        orders: [add birch scent, diffuse some birch]
        user: [birch would be lovely, a whiff of birch]
      - orders: [add a scent, perfume the cabin]
        user: [make it smell nice, some fragrance please]
  stove_off:
    description: Switch the stove off.
    doing: [switching off the stove]
    ways:
      - orders: [switch off the stove, cut the heat]
        user: [we're all done sweating, "last one's out, power down", let it cool, that's enough for tonight]
  air_out:
    description: Run the extractor.
    doing: [airing the cabin]
    ways:
      - orders: [air out the cabin, run the extractor]
        user: [I can hardly breathe, it's stale in here, fresh air please, clear the fug]
  read_heat:
    description: Read the cabin temperature.
    reads: cabin.temperature
    doing: [reading the cabin temperature]
    ways:
      - orders: [read the cabin temperature, check the thermometer]
        user: [is it ready to go in, how hot is it on the top bench, what's the heat at, has it warmed up]
  get_humidity:
    description: Report the humidity.
    reads: cabin.humidity
    doing: [checking the humidity]
    ways:
      - orders: [check the humidity, read the hygrometer]
        user: [how damp is the air, is it a dry heat right now, how muggy is it, humidity reading]
none:
  - pour me a beer
  - is sauna good for a cold
  - heat up the soup
  - fill the plunge pool
  - book a massage
  - where's my towel
  - chop more wood
  - how cold is the lake
