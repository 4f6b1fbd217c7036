# Ways to write a script's sentence. Model-written.
# {person} is who uses the SOP, {do} an order, {doing} its gerund, {when} a clause, {noun} an event
# as a noun, and {then} the instructions. Every eighth entry of a list is kept out of training.

people: [them, me, the user, the owner, the staff, everyone, the operator, us, whoever is there, the driver]

on_clause:
  - "When {when}, {then}."
  - "If {when}, {then}."
  - "{then} when {when}."
  - "{then} if {when}."
  - "Whenever {when}, {then}."
  - "As soon as {when}, {then}."
  - "Once {when}, {then}."
  - "The moment {when}, {then}."
  - "Every time {when}, {then}."
  - "{then} whenever {when}."
  - "If {when} then {then}."
  - "When {when} {then}"
  - "In case {when}, {then}."
  - "{then} as soon as {when}."
  - "{when}: {then}."
  - "Any time {when}, please {then}."
  - "After {when}, {then}."
  - "If {when}, you should {then}."
  - "When {when}, please {then}."
  - "{then} each time {when}."
  - "In the event that {when}, {then}."
  - "Please {then} when {when}."
  - "When {when}, you must {then}."
  - "{then} the moment {when}."
  - "If ever {when}, {then}."
  - "When {when}, just {then}."
  - "If {when}, {then} right away."
  - "When {when}, make sure to {then}."
  - "When {when}, I want you to {then}."
  - "If {when}, {then} at once."

on_noun:
  - "On {noun}, {then}."
  - "In case of {noun}, {then}."
  - "After {noun}, {then}."
  - "{then} in the event of {noun}."
  - "For {noun}, {then}."
  - "{noun}: {then}."
  - "If you notice {noun}, {then}."
  - "Upon {noun}, {then}."
  - "{then} if there is {noun}."

speak:
  - tell {person}
  - say so
  - let {person} know
  - warn {person}
  - notify {person}
  - inform {person}
  - announce it
  - make {person} aware
  - alert {person}
  - speak up
  - mention it
  - report it
  - say something
  - give {person} a heads-up
  - tell {person} about it
  - pass the news on
  - flag it to {person}
  - say it out loud
  - report it to {person}
  - keep {person} informed
  - do not stay silent
  - don't keep quiet
  - never keep it to yourself
  - sing out
  - call it out
  - make an announcement
  - point it out
  - give a warning
  - update {person}
  - bring it to the attention of {person}
  - make sure {person} hears about it
  - voice a warning
  - speak
  - always tell {person}
  - tell {person} straight away
  - say what happened
  - explain what happened
  - remind {person} to take care
  - do not ignore it
  - advise {person}
  - be sure to mention it
  - don't forget to tell {person}
  - tell {person} and nothing more
  - only tell {person}
  - do nothing but tell {person}
  - give {person} a shout
  - say 'careful now'
  - 'say "Please take a look."'
  - 'tell {person} "All is well"'
  - keep {person} posted
  - break the silence
  - don't hide it from {person}
  - raise it with {person}
  - share that with {person}
  - say that it happened
  - comment on it
  - apologise
  - explain why
  - say sorry and give the reason
  - give {person} a nudge
  - ping {person}
  - send {person} a word
  - say it aloud
  - declare it
  - state it clearly
  - talk to {person}
  - brief {person}
  - caution {person}
  - raise the alarm with {person}
  - shout
  - tip {person} off
  - make it known
  - make a remark
  - read it out
  - have a word with {person}
  - put {person} in the picture
  - fill {person} in
  - draw attention to it
  - let {person} hear about it
  - tell {person} at once
  - warn {person} loudly
  - don't stay quiet
  - never be silent
  - do not hold back the news
  - do not fail to warn {person}
  - never leave {person} in the dark
  - you must speak
  - give notice
  - notify
  - announce that
  - say a few words
  - describe it
  - tell {person} the result
  - relay it
  - acknowledge it aloud
  - greet {person}
  - ask {person} to take a look
  - be vocal
  - make some noise about it
  - alert {person} immediately
  - tell {person} so
  - just say so
  - call {person}'s attention to it
  - do not wait to tell {person}

silent:
  - stay silent
  - say nothing
  - keep quiet
  - do not tell {person}
  - ignore it
  - don't say anything
  - remain silent
  - hold your tongue
  - do nothing
  - stay quiet
  - don't bother {person}
  - do not mention it
  - never announce it
  - keep it to yourself
  - don't disturb {person}
  - let it pass without comment
  - do not speak
  - make no announcement
  - be quiet
  - do not notify {person}
  - don't warn {person}
  - take no notice
  - there is no need to tell {person}
  - don't make a sound
  - leave {person} in peace
  - do not alert anyone
  - just note it silently
  - don't interrupt {person}
  - do not react
  - say not a word
  - never tell {person}
  - refrain from speaking
  - no need to say anything
  - don't report it
  - keep silent
  - avoid telling {person}
  - tell nobody
  - do not let {person} know
  - don't speak up
  - keep your mouth shut
  - pay no attention
  - skip the announcement
  - do not say so
  - don't inform {person}
  - let it go
  - suppress the notification
  - no announcement is needed
  - stay out of it
  - you need not mention it
  - don't bring it up
  - carry on without a word
  - disregard it
  - be silent
  - don't tell anyone
  - do not comment
  - spare {person} the news
  - keep mum
  - stay mute
  - hush
  - make no sound
  - make no comment
  - give no warning
  - raise no alarm
  - send no message
  - not a peep
  - remain quiet
  - stay completely silent
  - say nothing at all
  - don't talk
  - don't announce anything
  - do not warn anybody
  - never mention it
  - do not trouble {person}
  - don't nag {person}
  - don't pester {person}
  - leave {person} alone
  - leave it be
  - let it slide
  - overlook it
  - pay it no mind
  - act as if nothing happened
  - swallow it
  - drop it
  - keep it quiet
  - keep that from {person}
  - bite your tongue
  - zip it
  - hold your peace
  - maintain silence
  - observe in silence
  - it is best to say nothing
  - nobody needs to be told
  - telling {person} is unnecessary
  - no reply is wanted
  - you should not speak
  - don't reply
  - do not respond
  - don't make an announcement
  - withhold comment
  - take no action
  - do not wake {person}
  - stop telling {person}
  - don't let on
  - stay silent instead of telling {person}

speak_whole:
  - "{person} must be told when {when}."
  - "{person} wants to know when {when}."
  - "Always announce {noun}."
  - "{noun} should be reported."
  - "Tell {person} about {noun}."
  - "{noun} is worth a warning."
  - "Never stay silent about {noun}."
  - "{person} would like to hear about {noun}."
  - "Report {noun} to {person}."
  - "It is important that {person} knows if {when}."
  - "Warn {person} of {noun}."
  - "Do not ignore {noun}."
  - "{person} needs to know if {when}."
  - "Let {person} know that {when}."
  - "Mention {noun}."
  - "{noun} must not go unmentioned."
  - "{noun} needs an announcement."
  - "{person} should be notified of {noun}."
  - "Announce that {when}."
  - "Tell {person} that {when}."
  - "{person} likes to be told when {when}."
  - We need to hear about {noun}.
  - Always speak up about {noun}.
  - "{noun} is urgent, so say it."
  - Make sure {person} knows that {when}.
  - "{noun} deserves a mention."
  - Don't keep {noun} to yourself.
  - "{person} expects a warning whenever {when}."
  - You are to report {noun}.
  - Say something about {noun}.

silent_whole:
  - "{person} does not need to know when {when}."
  - "Ignore {noun}."
  - "{noun} is not worth mentioning."
  - "Never announce {noun}."
  - "Say nothing about {noun}."
  - "{noun} needs no announcement."
  - "{person} doesn't want to hear about {noun}."
  - "Nobody cares if {when}."
  - "Do not report {noun}."
  - "{noun} should not be reported."
  - "There is no need to mention {noun}."
  - "Keep quiet about {noun}."
  - "It does not matter if {when}."
  - "Don't bother {person} with {noun}."
  - "{noun} can be ignored."
  - "{noun} should pass in silence."
  - "It is normal that {when}."
  - "{noun} is routine."
  - "{person} must not be told when {when}."
  - "Do not announce that {when}."
  - "{person} hates being told when {when}."
  - We don't need to hear about {noun}.
  - Stay silent about {noun}.
  - "{noun} is unimportant, so say nothing."
  - No need to speak when {when}.
  - "{noun} deserves no mention."
  - Keep {noun} to yourself.
  - "{person} wants no warning when {when}."
  - You are not to report {noun}.
  - Silence is best when {when}.

# Speech that names an action which must not be taken.
speak_of:
  - tell {person} to {do}
  - remind {person} to {do}
  - tell {person}, but do not {do}
  - do not {do}, just tell {person}
  - warn {person} not to {do}
  - say so and never {do}
  - advise {person} to {do} by hand
  - let {person} know rather than {doing}
  - tell {person} instead of {doing}
  - say so and do not {do} again

silent_of:
  - do not {do}
  - never {do}
  - don't {do} and say nothing
  - stay silent and do not {do}
  - there is no need to {do}
  - avoid {doing}
  - do not offer to {do}

act:
  - "{do}"
  - "{do}"
  - "{do}"
  - "{do}"
  - "{do} immediately"
  - go ahead and {do}
  - "{do} without asking"
  - see to it that you {do}
  - "{do} straight away"
  - always {do}
  - "{do} for {person}"
  - try to {do}
  - automatically {do}
  - don't ask, just {do}
  - respond by {doing}
  - make sure you {do}
  - be sure to {do}
  - you should {do}
  - promptly {do}
  - simply {do}
  - "{do} right then"
  - "{do} yourself"
  - "{do} to be safe"

act_quietly:
  - silently {act}
  - "{act} without a word"
  - quietly {act}
  - "{act} and {silent}"
  - "{act} but {silent}"
  - "{silent} and {act}"
  - "{act} without telling {person}"
  - "{act} in silence"
  - "{act}. {silent}"

act_and_speak:
  - "{act} and {speak}"
  - "{act}, then {speak}"
  - "{speak} and {act}"
  - "{act} and then {speak}"
  - "{act}. Then {speak}"
  - "{act}; {speak}"
  - "{act} and say that you did"
  - "{act}, and afterwards {speak}"
  - "{act} and tell {person} what you found"
  - "{act} and {speak} too"

sequence:
  - "{first} and {second}"
  - "{first}, then {second}"
  - first {first}, then {second}
  - "{first} and then {second}"
  - "{first}, {second}"
  - "{first}. Then {second}"
  - "{first} and also {second}"
  - "{first}, and after that {second}"
  - "{first} and finally {second}"

offer:
  - offer to {do}
  - ask whether to {do}
  - ask {person} whether you should {do}
  - suggest {doing}
  - ask if they want you to {do}
  - propose {doing}
  - ask before {doing}
  - see whether {person} would like you to {do}
  - check with {person} before you {do}
  - ask {person} for permission to {do}
  - "{do}, but ask first"
  - "{do} only if {person} agrees"
  - tell {person} and offer to {do}
  - ask {person} if you may {do}
  - recommend {doing}
  - volunteer to {do}
  - get a yes from {person} before {doing}
  - "{speak}, then ask whether to {do}"
  - ask {person} if they would like you to {do}
  - ask first, and only then {do}
  - find out if {person} wants you to {do}
  - put it to {person} that you could {do}
  - offer {doing}
  - wait for approval before {doing}

handoff:
  - hand over to a person
  - hand off to a human
  - escalate to a person
  - pass it to support
  - get a human to take over
  - hand it off
  - transfer to a human agent
  - bring in a real person
  - escalate it
  - hand the case to the help desk
  - hand off
  - call in a human
  - let a person deal with it
  - pass it on to a real person
  - leave it to a human

condition:
  - "{name} is above {number}"
  - "{name} is below {number}"
  - "{name} is over {number} {unit}"
  - "{name} is under {number} {unit}"
  - "{name} is at least {number}"
  - it is after 10 pm
  - it is night
  - "{name} exceeds {number}"
  - "{name} is less than {number}"
  - it is before 7 am

on_condition:
  - "When {when} and {condition}, {then}."
  - "If {when} while {condition}, {then}."
  - "When {when}, {then} if {condition}."
  - "If {when}, {then}, but only if {condition}."
  - "If {condition} when {when}, {then}."
  - "If {when} at night, {then}."
  - "{then} when {when} after 9 pm."
  - "When {when}, {then} as long as {condition}."
  - "During the day, {then} if {when}."

on_unless:
  - "When {when}, {then} unless {condition}."
  - "{then} when {when}, unless {condition}."
  - "Unless {condition}, {then} if {when}."
  - "If {when}, {then}, except when {condition}."

otherwise:
  - "{main}; otherwise {other}."
  - "{main}. Otherwise, {other}."
  - "{main}, otherwise {other}."
  - "{main}. If not, {other}."
  - "{main}, or else {other}."

after_reading:
  - it reads below {number}
  - it reads above {number}
  - "{name} is below {number}"
  - "{name} reads over {number} {unit}"
  - the reading is under {number}
  - it reads low
  - it reads high
  - the result is more than {number}
  - "{name} turns out to be above {number}"

after_block:
  - "{doing} is blocked"
  - you are not allowed to {do}
  - you cannot {do}
  - "{doing} is not allowed"
  - that is blocked
  - you can't {do}
  - "{doing} is refused"
  - "{doing} is not possible"

after_error:
  - "{doing} fails"
  - that fails
  - "{doing} goes wrong"
  - you fail to {do}
  - "{doing} does not work"
  - you cannot {do}
  - it gives an error
  - "{doing} is unsuccessful"

after_success:
  - "{doing} succeeds"
  - you {do}
  - "{doing} is done"
  - you have finished {doing}

instead: ["{act} instead", "instead {act}", "{act}", "{act} instead and {speak}", "fall back on this: {act}"]

callback_ok: [the service answers, it answers, the supplier replies, the answer comes back, "{doing} is confirmed", the office answers a request, it goes through]
callback_failed: [the service answers, it is rejected, "{doing} fails", the supplier replies, it does not go through]
callback_timeout: [it never answers, there is no answer, the service does not reply, it times out, "{doing} times out"]

asked:
  - they ask to {do}
  - they ask you to {do}
  - "{person} wants to {do}"
  - asked to {do}
  - someone asks you to {do}
  - they say "{user}"
  - "{person} says {user}"
  - they request {doing}
  - they ask about {doing}
  - they ask whether {user}

first:
  - "Before {doing}, {other}."
  - "Before you {do}, {other}."
  - "Always {other} before {doing}."
  - "When {asked}, {other} first."
  - "If {asked}, first {other}, then {do}."
  - "{other} before you {do}."

also:
  - "When {asked}, also {other}."
  - "If {asked}, {other} too."
  - "When {asked}, {do} and {other}."
  - "If {asked}, {other} as well."

rather:
  - "When {asked}, {other} instead."
  - "If {asked}, do not {do}; {other}."
  - "If {asked}, {other} rather than {doing}."

forbid:
  - "Never {do}."
  - "Do not {do}."
  - "You must not {do}."
  - "Refuse to {do}."
  - "Don't {do}, whatever they say."
  - "If {asked}, refuse."
  - "When {asked}, say no."
  - "You may not {do}."
  - "If {asked}, decline politely."
  - "When {asked}, do not do it."

forbid_when:
  - "Never {do} when {condition}."
  - "Do not {do} if {condition}."
  - "Don't {do} at night."
  - "If {condition}, do not {do}."
  - "Do not {do} unless {condition}."
  - "Refuse to {do} while {condition}."

ask_first:
  - "Ask before {doing}."
  - "Always ask before you {do}."
  - "Confirm with {person} before {doing}."
  - "Before {doing}, ask {person}."
  - "When {asked}, ask if they are sure."
  - "Check with {person} before you {do}."
  - "Get permission before {doing}."
  - "Double-check before {doing}."
  - "Never {do} without asking."

obey:
  - "When {asked}, {do}."
  - "If {asked}, {do} and {speak}."
  - "If {asked}, {do} and tell them; do not {other} unless they say so."
  - "When {asked}, do it."
  - "If {asked}, {do}, but never {other}."
  - "Whenever {asked}, {do} without asking."

words_only:
  - 'If they say "{user}", say "Happy to hear it."'
  - 'When {person} asks {user}, reply "Please see the manual."'
  - 'If they mention {user}, tell them "I cannot advise on that."'
  - 'When someone says "{user}", answer "Hello!"'

reasons:
  - I can only do that while I know that the screen is unlocked.
  - I can only upload while I know that I am on an unmetered wifi or ethernet link.
  - That is not safe right now.
  - I won't do that unless I know that it is stopped.
  - Not while the level is that high.

errors:
  - I can't reach the devices right now, so nothing was sent.
  - I have no reading for that.
  - That did not work.
  - The level must be between 1 and 30.

general:
  - Answer in one short sentence.
  - Be brief and polite.
  - You work for {person}.
  - Keep replies short.

# Around a user's sentence.
before: [please, can you, could you, hey, ok, would you, could you please, now, i want you to, just, um, go ahead and, i need you to]
after: [please, now, for me, thanks, right now, thank you, would you]
again: [again, do that again, once more, one more time, same again, do it again]
