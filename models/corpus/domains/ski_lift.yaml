# Model-written.
name: ski_lift
description: Runs a chairlift.
person: the lift operator
readings:
  summit.wind: {names: [the summit wind, the wind at the top], unit: kilometres an hour, low: 0, high: 120}
  line.riders: {names: [the number of riders, the people on the line], unit: people, low: 0, high: 160}
events:
  fall:
    description: A skier falls at the ramp.
    when: [a skier falls, someone tumbles at the ramp]
    nouns: [a fall, a fallen skier]
  icing:
    description: Ice forms on the cable.
    when: [the cable ices up, rime builds on the line]
    nouns: [icing, a frozen cable]
  lightning:
    description: Lightning is near.
    when: [lightning strikes nearby, a storm rolls in]
    nouns: [lightning, a thunderstorm]
  bad_pass:
    description: A pass is rejected.
    when: [a pass is refused, someone scans an expired ticket]
    nouns: [an invalid pass, a rejected ticket]
tools:
  line_speed:
    description: Choose the speed of the chairs.
    params: {pace: {enum: [slow, normal, fast]}}
    doing: [changing speed]
    ways:
      - args: {pace: slow}
        orders: [slow the chairs, drop to a crawl]
        user: ["little kids loading, easy now", "beginners coming, take it gently"]
      - args: {pace: fast}
        orders: [run the line fast, speed up the chairs]
        user: ["huge queue, crank it up", top speed]
      - args: {pace: normal}
        orders: [return to normal speed, run at the usual pace]
        user: [back to regular, standard speed again]
  stop_lift:
    description: Stop the lift.
    doing: [stopping the lift]
    ways:
      - orders: [stop the lift, halt the chairs]
        user: ["whoa, hold it", "man down, kill it", "she's dangling, shut it off", all stop]
  start_lift:
    description: Start the lift.
    doing: [starting the lift]
    ways:
      - orders: [start the lift, get the chairs moving]
        user: ["ramp's clear, go ahead", fire it up, okay roll, let's get them up the hill again]
  turnstiles:
    description: Open or close the entry gates.
    params: {open: {type: boolean}}
    doing: [switching the gates]
    ways:
      - args: {open: true}
        orders: [open the turnstiles, let the skiers through]
        user: [we can admit people now, gates open]
      - args: {open: false}
        orders: [close the turnstiles, bar the entrance]
        user: [no more boarding, "that was last chair, nobody else gets in"]
  call_patrol:
    description: Call the ski patrol.
    doing: [calling the patrol]
    ways:
      - orders: [call ski patrol, send for the medics]
        user: [somebody's hurt, I think his leg is broken, we need a rescue sled, get first aid over here]
  read_wind:
    description: Read the summit wind.
    reads: summit.wind
    doing: [reading the summit wind]
    ways:
      - orders: [check the summit wind, read the top anemometer]
        user: [is it blowing up there, how gusty is the ridge, too windy to run, wind at the top station]
  riders_aboard:
    description: Tell the number of riders.
    reads: line.riders
    doing: [checking the number of riders]
    ways:
      - orders: [count the riders, check how many are on the line]
        user: [is anyone still up there, are the chairs all empty, how many are we carrying, headcount on the cable]
none:
  - groom the black run
  - will it snow tomorrow
  - rent me some boots
  - give me a lift home
  - how much is a day pass
  - start the snow cannons
  - call my mum
  - which slope is easiest
