### English, which the other catalogues follow. A message is HTML, and its values are escaped.
### PLURAL gives the form that a number takes in the language: zero, one, two, few, many or other.

language-name = English
language-direction = ltr
# A pattern for strftime.
time-format = %-d %b %Y, %H:%M %Z

## Every page

skip = Skip to the content
menu = Site
menu-scores = Scores
menu-boards = Boards
menu-admin = Admin
menu-classes = Classes
sign-in = Sign in
sign-up = Sign up
language = Language
api-link = Play through the API
manual-link = Manual
manual-classroom-link = How to run a lesson or set homework
privacy-link = What is stored
report-title = Report this
report-reason = What is wrong with it? You can leave this empty.
report-private = The people who run this site will see your report, but not who sent it.
report-send = Send the report
play = Play
start = Start
copy = Copy
copied = Copied
newer = Newer
older = Older
nickname = Nickname
your-nickname = Your nickname
playing-as = Playing as <strong><bdi>{ $name }</bdi></strong>.
not-you = Not you?
best-new = A new best at <bdi>{ $title }</bdi>!
best-so-far = Your best at <bdi>{ $title }</bdi> is { $score }.
phrase-count = { PLURAL($count) ->
    [one] { $count } phrase
   *[other] { $count } phrases
}
points = { PLURAL($count) ->
    [one] { $count } point
   *[other] { $count } points
}
seconds = { PLURAL($count) ->
    [one] { $count } second
   *[other] { $count } seconds
}
notice-saved = Saved.
notice-reported = Thank you. Your report has been sent.
notice-deleted = Deleted.
notice-discarded = The game is discarded. Any scores from it stay.
notice-password-changed = Your password is changed, and your other sign-ins have ended.
notice-taken-over = The guest’s games, scores and lists are now yours.
notice-token-made = The token is made.
notice-token-revoked = The token no longer works.
notice-seat-released = The pupil can now join on another device, with the same code and nickname.
notice-vote-late = The votes had been counted already. Here is the board as it is now.
notice-assigned = It is set.
notice-handed-in = It is saved and handed in.
notice-another-try = The pupil can now start it afresh.
notice-stays-signed-in = You will stay signed in on this device.

## The front page

home-title = Games, and a place for your scores
home-greeting = Come in and play.
home-hello = Hello, <bdi>{ $name }</bdi>!
home-for-pupils = I have a pupil’s card
home-for-teachers = I am a teacher
home-no-account = No account needed.
home-sign-up-later = Sign up later, and your games and scores come with you.
home-bests = Your bests
home-best-at = Best at <bdi>{ $title }</bdi>
home-carry-on = Carry on
home-all-unfinished = All your unfinished games
hangman-title = Hangman
hangman-blurb = Find the phrase in under seven misses. Play ours, the daily one, or your own list in any alphabet.
hangman-invitation = Lists and rules
invaders-title = Space Invasion
invaders-menu = Invasion
invaders-blurb = Ten waves, three ships and one very angry mothership. Fly alone or with a friend.
invaders-invitation = Choose a ship
fiction-title = Stories
fiction-blurb = Type what you want to do, and the story answers. The town clock has stopped, and so has the town.
fiction-invitation = All stories
unfinished-title = Unfinished games
unfinished-none = There are none here. <a href="{ $link }">Start one</a>.
unfinished-damaged = This game is damaged, and cannot be opened.
unfinished-discard = Discard
unfinished-discard-really = Discard it for good
unfinished-scores-stay = Its scores stay.
unfinished-one-try = One try

## Signing in, and sharing a browser

signing-name = Name
signing-password = Password
signing-new-password = Password, of { $least } characters or more
signing-shared = This is a shared computer: sign me out when the browser closes
signing-have-account = I have an account
signing-new-here = I am new here
signing-forgotten = Forgotten your password? Whoever runs this site can reset it.
signing-invitation = Invitation code
signing-comes-with-you = What <strong><bdi>{ $name }</bdi></strong> has on this browser comes with you:
signing-not-mine = They are not mine: leave them here
signing-will-ask = Next you will be asked whether the games of <bdi>{ $name }</bdi>, the guest on this browser, are yours.
holdings-games = { PLURAL($count) ->
    [one] { $count } game, with any scores
   *[other] { $count } games, with any scores
}
holdings-list = the list “<bdi>{ $title }</bdi>”, with its results
holdings-room = the room “<bdi>{ $title }</bdi>”, with its results
holdings-seat = a seat in “<bdi>{ $title }</bdi>”
leaving-title = Hand over to the next player
leaving-guest = <strong><bdi>{ $name }</bdi></strong> has been playing on this browser as a guest. Starting afresh loses that place for good.
leaving-loses = With it go:
leaving-member = <strong><bdi>{ $name }</bdi></strong> is signed in on this browser. Starting afresh signs them out, and they lose nothing.
leaving-results-stay = Rounds played on a teacher’s list stay in its results.
leaving-seat-back = So do marks in a room, and the teacher can give a seat back.
leaving-sign-up = If you are <bdi>{ $name }</bdi>, <a href="{ $link }">sign up first</a> to keep it all.
leaving-as-guest = Leave, and start afresh
leaving-as-member = Sign out, and start afresh
leaving-stay = Stay as <bdi>{ $name }</bdi>
take-over-title = Are these yours?
take-over-intro = You are signed in. Before that, a guest called <strong><bdi>{ $name }</bdi></strong> used this browser, and has:
take-over-advice = If they are somebody else’s, leave them. They will be here again when you sign out.
take-over-yes = Yes, bring them to my account
take-over-no = No, leave them
who-title = Who is playing?
who-are-you = Are you <bdi>{ $name }</bdi>?
who-new = No: start afresh as <bdi>{ $name }</bdi>
who-renamed = Yes: call me <bdi>{ $name }</bdi> from now on
who-renamed-here = Yes: call me <bdi>{ $name }</bdi> in this room
who-carry-on = Yes: carry on as <bdi>{ $name }</bdi>
who-somebody-else = If not, give your own nickname

## Hangman

rules = Guess the phrase a letter at a time. A letter earns <strong>{ $points } points</strong> for each place that it reveals. A guess that reveals nothing is a miss, and <strong>costs { $cost }</strong>. The round is lost at { $misses } misses. Hints are free.
welcome-title = Welcome to hangman
welcome-pick = Pick a list
welcome-daily = The daily phrase
welcome-daily-rule = The same for everyone, and one try a day.
welcome-streak = Your streak is <strong>{ $streak }</strong>.
welcome-daily-result = See today’s result
welcome-daily-play = Play today’s phrase
welcome-class = In class
welcome-class-intro = Any list can be a race, a vote or homework. Pupils need only a code.
welcome-own = Your own words
welcome-own-intro = Paste a list or give a file, share its link with a class, and see how everyone did.
welcome-add-list = Add a list
welcome-challenge = Challenge a friend
welcome-your-phrase = Your phrase
welcome-hint = A hint, if you like
welcome-any-language = Work it out
welcome-get-link = Get the link
figure-choice = A miss draws
figure-gallows = the gallows
figure-snowman = a snowman
invitation-seen-by = Whoever sent you this link will see it, with your scores.
invitation-yours = Is this your list? <a href="{ $link }">Sign in</a> to see its results.
tally-round = Round
tally-misses = Misses
tally-score = Score
tally-best = Best round
slate-blank = blank
slate-space = space
slate-nothing-drawn = Nothing is drawn yet
slate-drawn = Drawn so far: { $parts }
slate-part = { $part ->
   *[head] head
    [torso] torso
    [left-arm] left arm
    [right-arm] right arm
    [waist] waist
    [left-leg] left leg
    [right-leg] right leg
    [base] base
    [body] body
    [face] face
    [hat] hat
}
keys = Letters
key-found = { $letter }, found
key-missed = { $letter }, missed
whole-phrase = The whole phrase
solve = Solve
hint = Hint
hint-spoken = Hint: { $hint }
verdict-found = { PLURAL($count) ->
    [one] <bdi>{ $letter }</bdi> was found: +{ $points }.
   *[other] <bdi>{ $letter }</bdi> was found { $count } times: +{ $points }.
}
verdict-absent = <bdi>{ $letter }</bdi> was not found: -{ $cost }.
verdict-repeated = You had already tried <bdi>{ $letter }</bdi>: -{ $cost }.
verdict-showing = <bdi>{ $letter }</bdi> is there, and was showing already.
verdict-right = Yes, that is it: +{ $points }.
verdict-wrong = No, that is not it: -{ $cost }.
game-daily = Daily phrase
game-guess = Guess a letter.
game-won = You won!
game-lost = That was your last miss.
game-answer = It was “<bdi>{ $phrase }</bdi>”, and the round scored { $score }.
game-again-question = Play again?
game-thanks = Thank you for playing!
game-best = Your best round scored { $score }.
game-no-score = No round was finished, so there is no score.
game-again = Play again
game-stop = Stop
game-share = Your result gives nothing away
game-streak = Streak: <strong>{ $streak }</strong>. The next phrase comes at midnight ({ $zone }).
game-more = More hangman
game-scores = Your scores

## Opening a room, and joining one

play-with-class = Play with a class
style-race = Race
style-together = Together
style-homework = Homework
setup-style = How to play
setup-race = Everyone has the same phrase, on a board of their own.
setup-together = One board on the projector. The class votes for each letter.
setup-homework = Each pupil goes through the list at their own pace, with one try at each phrase.
setup-rounds = Rounds
setup-clock = Time for a round, or a vote
setup-no-clock = No clock
setup-teams = Teams
setup-no-teams = No teams
setup-phrases = Phrases
setup-closes = Closing time
setup-open = Open the room
setup-title = Title
setup-one-off = A room with a code, for anyone
setup-for-class = Set “<bdi>{ $title }</bdi>” for your class
setup-make-class = Do you have the same pupils every week? <a href="{ $link }">Make a class</a>, with cards and one gradebook.
join-title = Join with a code
join-another = Join another class
join-code = The code on your teacher’s screen
join-seen-by = Your teacher and your class will see it.
join-started-elsewhere = I began this on another device
join-seat-code = Give the same nickname, and your own code
join-seat-gone = You no longer have a seat here. Your teacher has removed it, or has given it to another device.
join-yours = Is this your room? <a href="{ $link }">Sign in</a>.
join = Join

## In a room

team = Team { $number }
clock = Seconds left
seconds-left = { PLURAL($count) ->
    [one] { $count } second left
   *[other] { $count } seconds left
}
room-refresh = Refresh
room-offline = The connection is lost. Trying again…
room-locked = Locked
room-ended = Ended
round-of = Round { $number } of { $total }
it-was = It was “<bdi>{ $phrase }</bdi>”.
class-found-it = The class found it!
class-missed-it = This one got away.
lesson-over = That is the end
vote = Vote
pupil-in = You are in!
pupil-race = Everyone gets the same phrase. Find it on your own board.
pupil-together = The class shares one board. Vote for a letter, and the one with most votes is played.
pupil-homework = { PLURAL($count) ->
    [one] You have { $count } phrase, and one try at it. You can stop and come back.
   *[other] You have { $count } phrases, and one try at each. You can stop and come back.
}
pupil-waiting = Waiting for your teacher to start.
pupil-vote = Vote for a letter.
pupil-voted = You voted for <strong><bdi>{ $vote }</bdi></strong>. You can still change it.
pupil-found-it = You found it!
pupil-out = That was your last miss. You will see the phrase when the round ends.
pupil-wait-others = Keep it to yourself while the others finish.
pupil-look-up = Look at the big screen.
pupil-place = Your place: { $place }
pupil-seat-code = To go on with this on another device, write down your own code:
homework-closes = Open until
homework-next = Next phrase
homework-done = Your homework is done
homework-closed = This homework has closed
homework-found = You found { $found } of { $total }.
homework-practise = Practise what you missed
homework-no-marks = This is practice. Your marks stay as they are.

## The host's screen

lobby-go-to = Go to
lobby-give-code = and give this code
lobby-use-card = with your card, and join the lesson
lobby-not-here = Not here yet:
lobby-qr = A QR code that opens this room
lobby-count = { PLURAL($count) ->
    [one] { $count } pupil
   *[other] { $count } pupils
}
reach-this-machine = <strong>Other devices cannot reach this address.</strong> Stop Parlour, start it again with <code>--listen 0.0.0.0:{ $port }</code>, and reload this page. The room will still be here. Behind a proxy, give <code>--public-url</code> instead.
reach-guessed = This is this computer’s address on its network. Pupils must be on the same network, and the firewall must let them in. If it is wrong, start Parlour with <code>--public-url</code>.
reach-not-from-home = <strong>Pupils cannot reach this site from home.</strong> Its address works only here, so they must do their homework at school. <a href="{ $link }">How to put the site within their reach</a>
homework-done-count = Finished: { $done }
finders-count = Found by { $done } of { $total }
votes-count = Votes: { $done } of { $total }
race-progress = How much each pupil has found, with no names
standings = Standings
level-with-them = { PLURAL($count) ->
    [one] and { $count } more with the same score
   *[other] and { $count } more with the same score
}
podium-title = Well played, everyone!
lock = Lock the room
unlock = Unlock the room
lesson-end = End the lesson
homework-close = Close it now
end-for-good = Yes, end it for everyone
count-votes = Count the votes
end-round = End the round
next-round = Next round
to-podium = To the podium

## The host's other pages

rooms-title = Your rooms
rooms-kept = A room and its results are kept for { $days } days after it ends.
back-to-room = Back to the room
nobody-yet = Nobody has joined yet.
roster-title = Pupils
roster-link = With this link, pupils need no code
roster-intro = If a pupil has a new device, give their seat back. They then join with the same nickname, and carry on where they were.
roster-rename = Rename
roster-release = Give the seat back
roster-released = Waiting for a new device
roster-keep = Stop waiting
roster-remove = Remove
roster-remove-really = Remove, with their marks
roster-remove-many = Remove several pupils
roster-remove-note = Their marks and votes go with them, and nobody can join under their nicknames again.
roster-remove-after = Everyone who joined after
roster-latecomers = { $name } (joined later: { $later })
roster-lock-too = Lock the room too
roster-remove-latecomers = Remove them all
roster-tick = Or tick pupils in the list below.
roster-remove-ticked = Remove those who are ticked
results-title = Results
results-guest = You are a guest, so only this browser can see these results. Once the room has ended, they are cleared after { $days } days without a visit. <a href="{ $link }">Sign up</a> to keep them.
results-most-missed = Most missed
results-none-missed = No phrase has been missed.
results-missed-by = missed by { $missed } of { $total }
results-make-list = Make a list of the missed words
# Plain text.
results-list-name = Missed words: { $title }
results-everyone = Everyone
results-csv = Download as CSV
results-move-deadline = Move the closing time
results-reopen = Open it again
results-save-deadline = Keep it open until then
results-same-browser = Same browser as <bdi>{ $names }</bdi>
mark-won = Found
mark-lost = Lost
mark-stopped = Not finished
mark-open = Still playing
mark-none = Empty: no guess
room-delete = Delete this room
room-delete-really = Delete it, with its results

## Pupils, their cards and their class

card-title = Use your card
card-secret = Type the letters and numbers on your card
card-own-question = Is this device your own?
card-own-device = Only I use this device: keep me signed in
card-go = Go
card-lost = Lost your card? Your teacher can make you a new one.
card-change-pupil = Change pupil
cards-title = Cards
cards-print-now = Print these now, on A4 or Letter, and cut along the lines. The site keeps no copy, so this page lasts for only an hour, or until you sign out. To print them in another language, choose it at the bottom of the page.
cards-gone = Cards can be shown only just after they are made. Make new ones from the list of pupils.
cards-this-machine = <strong>Other devices cannot reach the address on these cards.</strong> Before you print, start Parlour again with <code>--listen 0.0.0.0:{ $port }</code>, and reload this page.
cards-print = Print the cards
cards-how = Scan the square, or type the code below at
cards-qr = A square to scan, which signs this pupil in
cards-keep-safe = This card is only for you. Keep it safe.
enrol-title = Add yourself to a class
enrol-code = The class’s code, from your teacher
enrol-name = Your name, as your teacher knows it
enrol-ask = Ask to join
enrol-waiting = <bdi>{ $name }</bdi>, you have asked to join <bdi>{ $class }</bdi>. Your teacher will let you in, and give you a card.
assign-words = Set homework or a lesson
class-yours = Your classes
class-to-do = To do
class-nothing-to-do = You have no homework to do.
class-live-lesson = Live lesson
class-opens = Opens
class-closed = Closed
class-done-of = Done: { $done } of { $total }
class-finished = Your finished work
class-none-finished = There is none yet.
class-mark = { $mark } of { $total }
class-not-done = Not done
class-handed-in = Handed in
class-boards = Class boards
class-today = Today
class-week = This week
class-ever = All time
account-pupil-data = Your teacher can change your name, give you a new card, or delete all that is yours. <a href="{ $link }">Read what is stored</a>, in English.
account-export = Download all that is yours
tokens-title = Tokens for your programs
tokens-intro = A token lets a program that you write play as you. <a href="{ $link }">The manual</a> says how.
tokens-name = What it is for
tokens-make = Make a token
tokens-revoke = Revoke
tokens-new = Your new token. It will not be shown again

## Spelling tests, and their sheets

style-spelling-race = Spelling test in class
style-spelling-homework = Spelling test at home
setup-spelling-race = Your screen says each word, or you read it out. Each pupil types it once.
setup-spelling-homework = Each pupil gets a word’s hint as a clue, and types the word once.
setup-capitals = Capital letters count
setup-unclued = If some words have no hint
setup-unclued-tell = Tell me which they are
setup-unclued-leave-out = Leave them out
setup-unclued-speak = Have the pupil’s browser speak them. A pupil could then find the word in the page.
assign-test = Set a spelling test
assign-contest = Set a contest for bots
assign-story = Set a story to write
spell-title = Spelling test
spell-word-count = { PLURAL($count) ->
    [one] There is { $count } word.
   *[other] There are { $count } words.
}
spell-rules = You get one try at each. Check it before you press Done.
spell-capitals-count = Capital letters count.
spell-practise-first = Practise the words first
spell-word = Word
spell-word-number = Word { $number }
spell-clue = Clue:
spell-from-clue = Read the clue. Type the word.
spell-listen = Listen. Type the word.
spell-hear = Hear the word
spell-your-answer = Your spelling
spell-accents = Letters with accents
spell-capitals = Capitals
spell-copy-accents = Letters to copy:
spell-send = Done
spell-handed-in = Your answer is in. Wait for the others.
spell-right = That is right!
spell-wrong = Not quite. See what is different.
spell-not-answered = You did not answer this one.
spell-you-wrote = You wrote
spell-the-word = The word is
spell-next = Next word
spell-over = The test is over
spell-result = { $right } right out of { $total }
spell-to-learn = Words to learn
spell-no-voice-at-home = This word has to be heard, and this device cannot say it. Go on with the test on another device, or tell your teacher.
spell-no-voice-in-class = This browser has no voice for the list’s language. Read the words out from your sheet.
spell-speak-each = Speak each word
spell-say-again = Say it again
spell-answered-count = Answered: { $done } of { $total }
spell-right-count = Right: { $done } of { $total }
spell-misspellings = Common mistakes
spell-finish = Finish the test
spell-marks-on-screens = Your mark is on your own screen.
mark-right = Right
mark-wrong = Wrong
mark-no-answer = No answer
results-spoken = This test was set so that pupils’ browsers spoke these words, which a pupil could have found in the page: <bdi>{ $words }</bdi>
results-other-spellings = Other spellings
results-accept-note = If you accept a spelling, everyone who gave it gets the mark.
results-accept = Accept
results-unaccept = Take back
sheet-to-read = Sheet to read from
sheet-show-words = Show the words on this screen
sheet-to-take-home = Sheet to take home
sheet-print = Print
sheet-first-words = The sheet has the list’s first { $most } words.
sheet-how = Look at a word, and say it. Cover it up, and write it. Then check each letter.
sheet-look = Look
sheet-cover = Cover
sheet-write = Write
sheet-check = Check
sheet-write-again = Write it again

## Spelling practice

practice-title = Spelling practice
practice-intro = Learn to spell a list, a few words a day. Each word comes back just before you would forget it.
practice-intro-pupil = Words that you miss in class come here by themselves.
practice-due = { PLURAL($count) ->
    [one] You have { $count } word to practise today.
   *[other] You have { $count } words to practise today.
}
practice-go = Practise
practice-none-due = That is all for today.
practice-come-back = { PLURAL($count) ->
    [one] Come back tomorrow.
   *[other] Come back in { $count } days.
}
practice-streak = { PLURAL($count) ->
    [one] Your streak: { $count } day
   *[other] Your streak: { $count } days
}
practice-withheld = You are in the middle of a test. Its words come back here when you have finished it.
practice-new = New
practice-learning = Learning
practice-known = Known
practice-lists = Your lists
practice-add = Add its words
practice-own-list = Make a list of your own words
practice-remove-really = Remove it, with your progress
practice-look = Look carefully at this word.
practice-cover = Hide it, and write it
practice-write = Now type the word.
practice-look-again = Look again
practice-look-first = Look at the word, and then type it.
practice-show = Show me the word
practice-have-a-go = Not sure? Have a go. It is only practice.
practice-comes-again = You will get another go at it soon.
practice-now-known = You know this word!
practice-break = Well done! You can stop here.
practice-see-words = See your words
practice-more = Do some more

## A player's scores

review-game = Game
review-replay = Replay
review-transcript = Transcript
history-none = No score yet. <a href="{ $link }">Play now</a>
history-best = <strong>{ $score }</strong> is your best
history-chart = Your latest scores, with your best so far as a stepped line
history-more-bests = More of your bests
history-every-game = Every game
history-bests-only = Bests only
history-show = Show
history-empty = No scores here yet.
history-subject = Board, list or story
history-wave = Wave { $wave }
history-seed = Seed { $seed }
history-best-so-far = Best so far
history-is-best = best
history-when = When
history-see = See
history-discarded = Discarded
history-newest = Newest

## Failures. The API gives many of these in English as its `detail`, so they have no markup.

failure-missing = Nothing here
failure-wait = One moment
failure-fault = Something went wrong
failure-refused = That did not work
failure-discard = Discard the game
failure-resend = Send it again
failure-typed = What you typed
failure-go-back = Go back, and what you typed is still there.
failure-sign-in = If it is in your account, <a href="{ $link }">sign in</a>.
failure-home = Back to the front page
# A reason that exists only in English. Other languages say in their own words that something failed, and then give it.
error-detail = { $detail }
error-not-found = There is no such thing. Check the address.
error-too-soon = { PLURAL($count) ->
    [one] That was too much at once. Try again in { $count } second.
   *[other] That was too much at once. Try again in { $count } seconds.
}
error-no-answer = The server did not answer. Try again.
error-busy = The server is very busy. Try again in a moment.
error-fault = Something went wrong in the server.
error-unreadable = That did not arrive whole. Send it again.
error-too-large = That is too large. Send less at a time.
error-cross-site = That was sent from another site's page. Open this site itself, and try again.
error-signed-out-kept = Your sign-in has ended. What you typed is kept, and is sent when you sign in.
error-signed-out-reload = Your sign-in has ended. Sign in again in another tab, then reload this page to send the form.
error-credentials = The name or the password is wrong.
error-name-taken = That name is taken. Choose another.
error-name-alike = That name looks too much like one that is taken. Add a letter or a number to it.
error-invitation-needed = You need an invitation to sign up here. This one is wrong, used up or too old.
error-sign-ups-closed = This site takes no sign-ups. You can play as a guest.
error-admins-upload = On this site, only admins can upload or open a room.
error-members-upload = On this site, you need an account to upload or open a room.
error-suspended = This account has been suspended. Ask whoever runs the site.
error-site-full = The site has no room for anything new. Tell whoever runs it. Games under way go on.
error-guests-total = With this, the guests at your address would keep over { $most } MB of lists and rooms. Delete some, or sign up to have room of your own.
error-site-full-for-guests = The site has no room for more of guests’ lists and rooms. Sign in or sign up, or tell whoever runs it.
error-name-length = A name needs 1 to { $most } characters, and no control characters.
error-name-signs = A name starts with a letter or digit, and may also hold spaces and _ - . '
error-name-reserved = Names like that are kept for guests. Choose another.
error-password-length = A password needs { $least } to { $most } characters.
error-password-common = That password is too common. A few unrelated words make a good one.
error-nickname = A nickname needs 1 to { $most } characters, and no control characters.
error-letter = Guess exactly one letter. Digits and punctuation are already shown.
error-phrase = A guess at the whole phrase needs at least one letter, and no phrase is longer than { $most } characters.
error-challenge = That phrase cannot be played. It needs at least one letter, and at most { $most } characters.
error-one-try = You have had your one try at this.
error-one-try-kept = You have one try at this, so it cannot be discarded.
error-game-over = This game is over, and stays in your history.
error-games-kept = You can keep { $most } games. Finish or discard one to make room.
error-damaged = This is damaged, or was saved by a later version of Parlour, and cannot be opened.
error-no-room = No room has that code. Check it, and try again.
error-wrong-codes = There have been too many wrong codes. Use your teacher’s link or QR code, or try again in a few seconds.
error-not-host = Only the room's host can do that.
error-not-seated = You have no seat in this room. Join it first.
error-no-seat = There is no such pupil in this room.
error-nickname-taken = Somebody here has that nickname. Choose another, or if it is yours, ask your teacher to give your seat back.
error-nickname-alike = On a screen, that looks too much like “{ $name }”, who is here already. Add the first letter of your surname.
error-nickname-in-use = Another pupil has that nickname.
error-nickname-barred = Your teacher has taken that nickname out of use here. Choose another.
error-nobody-chosen = Choose whom to remove.
error-already-seated = You have a seat here already, under another nickname.
error-room-locked = This room is locked. Ask your teacher to let you in.
error-room-full = This room is full: it has { $most } seats.
error-room-ended = This room has ended.
error-no-round = No round is open just now.
error-round-open = This round is still open. Win or lose it first.
error-none-left = There is no phrase left for you.
error-homework-first = Finish the homework before you practise.
error-no-votes = Nobody has voted yet.
error-wrong-style = That cannot be done in this style of room.
error-stale-turn = The board has moved on. Read the room again.
error-challenge-room = A challenge gives each player one try, so only its owner can play it with a class.
error-closing-time = Give a closing time that is in the future, and within a year.
error-range = Give a number from { $least } to { $most }.
error-number = Give a whole number.
error-time = Give a date and a time.
error-title = A title needs 1 to { $most } characters, and no control characters.
error-seat-code = That code does not go with that nickname. Check both, or ask your teacher to give your seat back.
error-nickname-taken-give-code = Somebody here has that nickname. Choose another, or if it is yours, give your own code too.
error-card = That card does not work. Check each letter, or ask your teacher for a new card.
error-card-archived = This card’s class has ended. Ask your teacher.
error-not-for-pupils = Only your teacher can do that.
error-class-only = This room is for one class, and is not set for you.
error-class-game = Pupils can fly together only within their own class.
error-not-open = This has not opened yet.
error-no-class = No class has that code just now. Check it, and try again.
error-class-full = Too many are waiting to join this class. Tell your teacher.
error-answer = Type the word first.
error-test-too-long = That is too much text for one spelling test. Choose fewer words, or shorter ones.
error-no-clues = These words have no hint to use as a clue: { $words }. Give them hints, or choose below what becomes of them.
error-practice-full = You can practise up to { $lists } lists, with { $words } words between them. Remove one, or add a shorter one.
