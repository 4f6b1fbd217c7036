# Model-written.
name: museum
description: Guides visitors and protects a museum gallery.
person: the visitor
readings:
  gallery.visitors: {names: [the visitor count, the crowd], unit: people, low: 0, high: 200}
  tour.wait: {names: [the wait for the next tour, the time until the tour], unit: minutes, low: 0, high: 60}
events:
  too_close:
    description: Someone crosses the rope.
    when: [someone crosses the rope, a visitor leans too close]
    nouns: [a crossed barrier, a proximity alert]
  flash:
    description: A camera flash is seen.
    when: [someone uses a flash, a flash goes off]
    nouns: [flash photography, a camera flash]
  closing:
    description: Closing time comes.
    when: [it's closing time, the museum is about to shut]
    nouns: [closing time, the end of the day]
  case_opened:
    description: A display case is opened.
    when: [a case is opened, the glass is lifted]
    nouns: [an open case, a lifted cover]
tools:
  narrate:
    description: Play the audio guide for an exhibit.
    params: {exhibit: {type: string}}
    doing: [playing the guide]
    ways:
      - orders: ["play the guide for {the bronze helmet}", "narrate {Woman with a Kite}"]
        user: ["tell me about {the whale skeleton}", "what's the story behind {the jade mask}", "I'm curious about {the water clock}", "{the silver loom}, let's hear that one"]
  guide_language:
    description: Change the guide's language.
    params: {language: {enum: [english, french, japanese]}}
    doing: [changing the language]
    ways:
      - args: {language: french}
        orders: [switch the guide to French, use the French commentary]
        user: [have you got it in French, my friend only speaks French]
      - args: {language: japanese}
        orders: [switch to Japanese, use the Japanese track]
        user: [Japanese please, I'd follow better in Japanese]
      - orders: [change the language, pick another language]
        user: [I don't understand this tongue, can it speak something else]
  silence_guide:
    description: Stop the commentary.
    doing: [stopping the commentary]
    ways:
      - orders: [stop the commentary, silence the guide]
        user: [I've heard enough, let me look in peace, shush, "that'll do, thanks, no more talking"]
  spin_plinth:
    description: Turn the sculpture's plinth.
    doing: [turning the plinth]
    ways:
      - orders: [rotate the plinth, turn the sculpture round]
        user: [I want to see the back, show me the other side, give the statue a spin, can it face the other way]
  wheelchair:
    description: Have a wheelchair brought.
    doing: [fetching a wheelchair]
    ways:
      - orders: [fetch a wheelchair, send a chair to the gallery]
        user: [my father can't walk any further, we need something to push gran in, wheelchair please, can I borrow a mobility chair]
  get_crowd:
    description: Report the visitor count.
    reads: gallery.visitors
    doing: [checking the visitor count]
    ways:
      - orders: [count the visitors, check how full the gallery is]
        user: [is it busy in there, how many people are inside, will I be elbow to elbow, is now a calm time to go in]
  next_tour:
    description: Tell the wait for the next tour.
    reads: tour.wait
    doing: [checking the wait for the next tour]
    ways:
      - orders: [check when the next tour leaves, look up the tour wait]
        user: [how long until the guided walk, is there a tour soon, when does the group set off, have I time before the docent starts]
none:
  - can I buy this painting
  - where's the gift shop
  - fetch my coat
  - teach me French
  - take our picture
  - is the cafe open
  - spin a coin
  - I lost my umbrella
