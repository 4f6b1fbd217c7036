# Model-written.
name: beehive
description: Monitors and protects a beehive.
person: the beekeeper
readings:
  hive.weight: {names: [the hive weight, the scale], unit: kilograms, low: 10, high: 90}
  brood.temperature: {names: [the brood temperature, the cluster], unit: degrees, low: 10, high: 42}
events:
  swarm:
    description: The colony swarms.
    when: [the bees swarm, the colony takes off]
    nouns: [a swarm, swarming]
  hornet:
    description: Hornets are at the entrance.
    when: [hornets attack, a hornet hovers outside]
    nouns: [hornets, a hornet raid]
  toppled:
    description: The hive falls over.
    when: [the hive tips over, something knocks the box down]
    nouns: [a toppled hive, a knocked-over box]
  feeder_empty:
    description: The feeder is empty.
    when: [the feeder runs dry, the syrup is gone]
    nouns: [an empty feeder, no syrup]
tools:
  entrance:
    description: Set the size of the entrance.
    params: {gap: {enum: [closed, narrow, wide]}}
    doing: [moving the entrance]
    ways:
      - args: {gap: closed}
        orders: [seal the entrance, shut the bees in]
        user: ["we're moving them, nobody gets out", block the doorway completely]
      - args: {gap: narrow}
        orders: [narrow the entrance, reduce the gap]
        user: [make it one bee wide, just a small slot against robbers]
      - args: {gap: wide}
        orders: [open the entrance wide, remove the reducer]
        user: ["there's a traffic jam, give them room", full width]
  puff_smoke:
    description: Puff the smoker.
    doing: [puffing smoke]
    ways:
      - orders: [puff some smoke, calm the bees]
        user: [they're getting angry, settle them before I go in, a little smoke please, I keep getting stung]
  syrup:
    description: Pump syrup into the feeder.
    params: {ml: {type: integer, minimum: 100, maximum: 2000}}
    doing: [feeding syrup]
    ways:
      - args: {ml: 750}
        orders: [pump 750 millilitres of syrup, feed seven hundred and fifty ml]
        user: [give them 750, "750 of sugar water"]
      - orders: [top up the feeder, feed the bees]
        user: [they're short of food, some sugar water for the colony]
  mite_treatment:
    description: Run the mite vaporiser.
    doing: [treating for mites]
    ways:
      - orders: [treat for mites, run the vaporiser]
        user: [I've spotted varroa, dose them with oxalic, those parasites are back, time for their medicine]
  tap_honey:
    description: Drain the honey frames.
    doing: [draining honey]
    ways:
      - orders: [drain the honey, tap the frames]
        user: ["jar's in place, let it flow", harvest time, I'd like some for my toast, draw off the good stuff]
  read_scale:
    description: Read the hive weight.
    reads: hive.weight
    doing: [reading the hive weight]
    ways:
      - orders: [weigh the hive, read the scale]
        user: [are they putting on honey, how heavy is the box, is it worth harvesting yet, what do the stores weigh]
  get_brood_temp:
    description: Report the brood temperature.
    reads: brood.temperature
    doing: [checking the brood temperature]
    ways:
      - orders: [check the brood temperature, read the nest probe]
        user: [are the larvae warm enough, how cosy is the cluster, is the nest overheating, temp inside the hive]
none:
  - find the queen
  - how do I treat a sting
  - make candles
  - sell ten jars
  - test the smoke alarm
  - why do bees dance
  - wash my veil
  - put syrup on my pancakes
