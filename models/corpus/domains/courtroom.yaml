# Model-written.
name: courtroom
description: Runs a courtroom's audio and displays.
person: the clerk
readings:
  hearing.elapsed: {names: [the hearing time, the time elapsed], unit: minutes, low: 0, high: 300}
  link.waiting: {names: [the remote lobby count, the people waiting online], unit: people, low: 0, high: 20}
events:
  judge_in:
    description: The judge enters.
    when: [the judge enters, the bench is taken]
    nouns: [the judge's entrance, the judge arriving]
  judge_out:
    description: The judge leaves.
    when: [the judge leaves, the bench is vacated]
    nouns: [the judge's exit, the judge retiring]
  jury_bell:
    description: The jury rings.
    when: [the jury rings, the jurors send word]
    nouns: [the jury bell, word from the jury]
  panic:
    description: The panic button is pressed.
    when: [the panic button is hit, someone raises the alarm]
    nouns: [a panic alarm, a duress signal]
tools:
  on_record:
    description: Start the official recording.
    doing: [going on the record]
    ways:
      - orders: [start the recording, go on the record]
        user: [we're in session, "court is resumed, roll it", take this all down, back on]
  off_record:
    description: Stop the official recording.
    doing: [going off the record]
    ways:
      - orders: [stop the recording, go off the record]
        user: [we're adjourned, this next bit isn't for the transcript, "recess, cut the tape", don't capture this]
  exhibit:
    description: Show a numbered exhibit on the screens.
    params: {number: {type: integer, minimum: 1, maximum: 200}}
    doing: [showing an exhibit]
    ways:
      - args: {number: 12}
        orders: [show exhibit 12, display exhibit twelve]
        user: [the jury should see number twelve, pull up 12]
      - args: {number: 103}
        orders: [bring up exhibit 103, show item one hundred and three]
        user: ["103 on the monitors", counsel wants 103]
      - orders: [show an exhibit, display the evidence]
        user: [put it on the screens, let's see the document]
  witness_mic:
    description: Mute or unmute the witness microphone.
    params: {muted: {type: boolean}}
    doing: [switching the microphone]
    ways:
      - args: {muted: true}
        orders: [mute the witness, cut the stand's microphone]
        user: [the room shouldn't hear him, witness mic off]
      - args: {muted: false}
        orders: [unmute the witness, make the stand's microphone live]
        user: [we can't hear her answers, witness mic on]
  summon:
    description: Page a person in the corridor.
    params: {person: {type: string}}
    doing: [paging the corridor]
    ways:
      - orders: ["call {Mrs Okafor}", "page {Doctor Lindqvist}"]
        user: ["we're ready for {the interpreter}", "ask {Officer Reyes} to come in", "next up is {Mr Bell}", "could {the defence solicitor} be fetched"]
  elapsed:
    description: Tell the hearing time.
    reads: hearing.elapsed
    doing: [checking the hearing time]
    ways:
      - orders: [check the time elapsed, report the hearing time]
        user: [how long have we been sitting, has counsel overrun, minutes since we began, how long has this gone on]
  get_lobby:
    description: Report the remote lobby count.
    reads: link.waiting
    doing: [checking the remote lobby count]
    ways:
      - orders: [check the remote lobby, count who is waiting online]
        user: [is anyone on the video link, has the expert dialled in, how many are holding remotely, anybody in the virtual queue]
none:
  - is he guilty
  - what does hearsay mean
  - book a tennis court
  - overrule that
  - draft an appeal
  - show me the lunch menu
  - what's the world record for the mile
  - pour the judge some water
