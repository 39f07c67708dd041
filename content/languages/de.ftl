### German. Model-made from en.ftl.

language-name = Deutsch
language-direction = ltr
time-format = %d.%m.%Y, %H:%M %Z

## Every page

skip = Zum Inhalt springen
menu = Website
menu-scores = Punkte
menu-boards = Bestenlisten
menu-admin = Verwaltung
menu-classes = Klassen
sign-in = Anmelden
sign-up = Registrieren
language = Sprache
api-link = Über die API spielen
manual-link = Handbuch (auf Englisch)
manual-classroom-link = So hältst du eine Stunde oder gibst Hausaufgaben (auf Englisch)
privacy-link = Was gespeichert wird
report-title = Melden
report-reason = Was stimmt damit nicht? Das Feld darf leer bleiben.
report-private = Wer diese Website betreibt, sieht deine Meldung, aber nicht, von wem sie kommt.
report-send = Meldung senden
play = Spielen
start = Los geht’s
copy = Kopieren
copied = Kopiert
newer = Neuere
older = Ältere
nickname = Spitzname
your-nickname = Dein Spitzname
playing-as = Du spielst als <strong><bdi>{ $name }</bdi></strong>.
not-you = Das bist du nicht?
best-new = Neue Bestleistung bei <bdi>{ $title }</bdi>!
best-so-far = Deine Bestleistung bei <bdi>{ $title }</bdi> ist { $score }.
phrase-count = { PLURAL($count) ->
    [one] { $count } Begriff
   *[other] { $count } Begriffe
}
points = { PLURAL($count) ->
    [one] { $count } Punkt
   *[other] { $count } Punkte
}
seconds = { PLURAL($count) ->
    [one] { $count } Sekunde
   *[other] { $count } Sekunden
}
notice-saved = Gespeichert.
notice-reported = Danke. Deine Meldung wurde gesendet.
notice-deleted = Gelöscht.
notice-discarded = Das Spiel ist verworfen. Seine Punkte bleiben erhalten.
notice-password-changed = Dein Passwort ist geändert, und deine anderen Anmeldungen sind beendet.
notice-taken-over = Die Spiele, Punkte und Listen des Gasts gehören jetzt dir.
notice-token-made = Das Token ist erstellt.
notice-token-revoked = Das Token gilt nicht mehr.
notice-seat-released = Der Platz kann jetzt auf einem anderen Gerät eingenommen werden, mit demselben Code und Spitznamen.
notice-vote-late = Die Stimmen waren schon gezählt. So sieht die Tafel jetzt aus.
notice-assigned = Es ist aufgegeben.
notice-handed-in = Es ist gespeichert und abgegeben.
notice-another-try = Das Kind kann jetzt neu anfangen.
notice-stays-signed-in = Du bleibst auf diesem Gerät angemeldet.

## The front page

home-title = Spiele und ein Platz für deine Punkte
home-greeting = Komm rein und spiel mit.
home-hello = Hallo, <bdi>{ $name }</bdi>!
home-for-pupils = Ich habe eine Klassenkarte
home-for-teachers = Ich bin Lehrkraft
home-no-account = Du brauchst kein Konto.
home-sign-up-later = Wenn du dich später registrierst, nimmst du deine Spiele und Punkte mit.
home-bests = Deine Bestleistungen
home-best-at = Bestleistung bei <bdi>{ $title }</bdi>
home-carry-on = Weiterspielen
home-all-unfinished = Alle deine offenen Spiele
hangman-title = Galgenraten
hangman-blurb = Finde den Begriff mit weniger als sieben Fehlern. Spiel unsere Begriffe, den des Tages oder deine eigene Liste in jedem Alphabet.
hangman-invitation = Listen und Regeln
invaders-title = Weltrauminvasion
invaders-menu = Invasion
invaders-blurb = Zehn Wellen, drei Schiffe und ein sehr wütendes Mutterschiff. Flieg allein oder zu zweit.
invaders-invitation = Schiff wählen
fiction-title = Geschichten
fiction-blurb = Schreib auf Englisch, was du tun willst, und die Geschichte antwortet. Die Turmuhr steht still, und mit ihr die ganze Stadt.
fiction-invitation = Alle Geschichten
unfinished-title = Offene Spiele
unfinished-none = Hier gibt es keine. <a href="{ $link }">Fang eins an</a>.
unfinished-damaged = Dieses Spiel ist beschädigt und lässt sich nicht öffnen.
unfinished-discard = Verwerfen
unfinished-discard-really = Endgültig verwerfen
unfinished-scores-stay = Seine Punkte bleiben erhalten.
unfinished-one-try = Ein Versuch

## Signing in, and sharing a browser

signing-name = Name
signing-password = Passwort
signing-new-password = Passwort, mindestens { $least } Zeichen
signing-shared = Diesen Computer nutzen auch andere: beim Schließen des Browsers abmelden
signing-have-account = Ich habe schon ein Konto
signing-new-here = Ich bin neu hier
signing-forgotten = Passwort vergessen? Wer diese Website betreibt, kann es zurücksetzen.
signing-invitation = Einladungscode
signing-comes-with-you = Was <strong><bdi>{ $name }</bdi></strong> in diesem Browser hat, nimmst du mit:
signing-not-mine = Das gehört mir nicht: hierlassen
signing-will-ask = Danach wirst du gefragt, ob die Spiele von <bdi>{ $name }</bdi>, dem Gast in diesem Browser, dir gehören.
holdings-games = { PLURAL($count) ->
    [one] { $count } Spiel, mit allen Punkten
   *[other] { $count } Spiele, mit allen Punkten
}
holdings-list = die Liste „<bdi>{ $title }</bdi>“, mit ihren Ergebnissen
holdings-room = der Raum „<bdi>{ $title }</bdi>“, mit seinen Ergebnissen
holdings-seat = ein Platz in „<bdi>{ $title }</bdi>“
leaving-title = An die nächste Person übergeben
leaving-guest = <strong><bdi>{ $name }</bdi></strong> hat in diesem Browser als Gast gespielt. Bei einem Neuanfang geht dieser Zugang für immer verloren.
leaving-loses = Damit geht auch verloren:
leaving-member = <strong><bdi>{ $name }</bdi></strong> ist in diesem Browser angemeldet. Ein Neuanfang beendet die Anmeldung, und nichts geht verloren.
leaving-results-stay = Runden auf der Liste einer Lehrkraft bleiben in deren Ergebnissen.
leaving-seat-back = Das gilt auch für Punkte in einem Raum, und die Lehrkraft kann einen Platz zurückgeben.
leaving-sign-up = Wenn du <bdi>{ $name }</bdi> bist, <a href="{ $link }">registriere dich zuerst</a>, um alles zu behalten.
leaving-as-guest = Verlassen und neu anfangen
leaving-as-member = Abmelden und neu anfangen
leaving-stay = <bdi>{ $name }</bdi> bleiben
take-over-title = Gehört das dir?
take-over-intro = Du bist angemeldet. Vorher hat ein Gast namens <strong><bdi>{ $name }</bdi></strong> diesen Browser benutzt. Ihm gehört:
take-over-advice = Wenn es jemand anderem gehört, lass es hier. Nach deiner Abmeldung ist es wieder da.
take-over-yes = Ja, in mein Konto übernehmen
take-over-no = Nein, hierlassen
who-title = Wer spielt?
who-are-you = Bist du <bdi>{ $name }</bdi>?
who-new = Nein: als <bdi>{ $name }</bdi> neu anfangen
who-renamed = Ja: nenn mich ab jetzt <bdi>{ $name }</bdi>
who-renamed-here = Ja: nenn mich in diesem Raum <bdi>{ $name }</bdi>
who-carry-on = Ja: als <bdi>{ $name }</bdi> weiterspielen
who-somebody-else = Wenn nicht, gib deinen eigenen Spitznamen ein

## Hangman

rules = Errate den Begriff Buchstabe für Buchstabe. Ein Buchstabe bringt <strong>{ $points } Punkte</strong> für jede Stelle, die er aufdeckt. Ein Versuch, der nichts aufdeckt, ist ein Fehler und <strong>kostet { $cost }</strong>. Bei { $misses } Fehlern ist die Runde verloren. Tipps kosten nichts.
welcome-title = Willkommen beim Galgenraten
welcome-pick = Liste wählen
welcome-daily = Der Begriff des Tages
welcome-daily-rule = Für alle derselbe, und ein Versuch pro Tag.
welcome-streak = Deine Serie steht bei <strong>{ $streak }</strong>.
welcome-daily-result = Heutiges Ergebnis ansehen
welcome-daily-play = Heutigen Begriff spielen
welcome-class = Im Unterricht
welcome-class-intro = Aus jeder Liste wird ein Wettrennen, eine Abstimmung oder eine Hausaufgabe. Die Klasse braucht nur einen Code.
welcome-own = Deine eigenen Wörter
welcome-own-intro = Füge eine Liste ein oder wähle eine Datei, teile den Link mit einer Klasse und sieh, wie alle abgeschnitten haben.
welcome-add-list = Liste hinzufügen
welcome-challenge = Jemanden herausfordern
welcome-your-phrase = Dein Begriff
welcome-hint = Ein Tipp, wenn du magst
welcome-any-language = Automatisch erkennen
welcome-get-link = Link erstellen
figure-choice = Ein Fehler zeichnet
figure-gallows = den Galgen
figure-snowman = einen Schneemann
invitation-seen-by = Wer dir diesen Link geschickt hat, sieht deinen Spitznamen und deine Punkte.
invitation-yours = Ist das deine Liste? <a href="{ $link }">Melde dich an</a>, um die Ergebnisse zu sehen.
tally-round = Runde
tally-misses = Fehler
tally-score = Punkte
tally-best = Beste Runde
slate-blank = Lücke
slate-space = Leerzeichen
slate-nothing-drawn = Noch ist nichts gezeichnet
slate-drawn = Bisher gezeichnet: { $parts }
slate-part = { $part ->
   *[head] Kopf
    [torso] Oberkörper
    [left-arm] linker Arm
    [right-arm] rechter Arm
    [waist] Hüfte
    [left-leg] linkes Bein
    [right-leg] rechtes Bein
    [base] untere Kugel
    [body] Bauch
    [face] Gesicht
    [hat] Hut
}
keys = Buchstaben
key-found = { $letter }, Treffer
key-missed = { $letter }, Fehler
whole-phrase = Ganzer Begriff
solve = Lösen
hint = Tipp
hint-spoken = Tipp: { $hint }
verdict-found = { PLURAL($count) ->
    [one] <bdi>{ $letter }</bdi> kommt einmal vor: +{ $points }.
   *[other] <bdi>{ $letter }</bdi> kommt { $count }-mal vor: +{ $points }.
}
verdict-absent = <bdi>{ $letter }</bdi> kommt nicht vor: -{ $cost }.
verdict-repeated = <bdi>{ $letter }</bdi> hattest du schon versucht: -{ $cost }.
verdict-showing = <bdi>{ $letter }</bdi> kommt vor und war schon zu sehen.
verdict-right = Ja, das ist es: +{ $points }.
verdict-wrong = Nein, das ist es nicht: -{ $cost }.
game-daily = Begriff des Tages
game-guess = Rate einen Buchstaben.
game-won = Du hast gewonnen!
game-lost = Das war dein letzter Fehler.
game-answer = Gesucht war „<bdi>{ $phrase }</bdi>“. Punkte in dieser Runde: { $score }.
game-again-question = Noch einmal?
game-thanks = Danke fürs Spielen!
game-best = Punkte in deiner besten Runde: { $score }.
game-no-score = Keine Runde wurde beendet, darum gibt es keine Punkte.
game-again = Noch einmal
game-stop = Aufhören
game-share = Dein Ergebnis verrät nichts
game-streak = Serie: <strong>{ $streak }</strong>. Der nächste Begriff kommt um Mitternacht ({ $zone }).
game-more = Mehr Galgenraten
game-scores = Deine Punkte

## Opening a room, and joining one

play-with-class = Mit einer Klasse spielen
style-race = Wettrennen
style-together = Gemeinsam
style-homework = Hausaufgabe
setup-style = Spielweise
setup-race = Alle haben denselben Begriff, jeweils auf einer eigenen Tafel.
setup-together = Eine Tafel am Beamer. Die Klasse stimmt über jeden Buchstaben ab.
setup-homework = Alle gehen die Liste im eigenen Tempo durch, mit einem Versuch pro Begriff.
setup-rounds = Runden
setup-clock = Zeit pro Runde oder Abstimmung
setup-no-clock = Ohne Uhr
setup-teams = Teams
setup-no-teams = Ohne Teams
setup-phrases = Begriffe
setup-closes = Abgabezeit
setup-open = Raum öffnen
setup-title = Titel
setup-one-off = Ein Raum mit Code, für alle
setup-for-class = „<bdi>{ $title }</bdi>“ einer Klasse aufgeben
setup-make-class = Jede Woche dieselben Kinder? <a href="{ $link }">Eine Klasse anlegen</a>, mit Karten und einem Notenbuch.
join-title = Mit einem Code beitreten
join-another = Einer anderen Klasse beitreten
join-code = Der Code deiner Lehrkraft
join-seen-by = Deine Lehrkraft und deine Klasse können ihn sehen.
join-started-elsewhere = Ich habe auf einem anderen Gerät angefangen
join-seat-code = Gib denselben Spitznamen und deinen eigenen Code ein
join-seat-gone = Du hast hier keinen Platz mehr. Deine Lehrkraft hat ihn entfernt oder an ein anderes Gerät gegeben.
join-yours = Ist das dein Raum? <a href="{ $link }">Melde dich an</a>.
join = Beitreten

## In a room

team = Team { $number }
clock = Verbleibende Sekunden
seconds-left = { PLURAL($count) ->
    [one] Noch { $count } Sekunde
   *[other] Noch { $count } Sekunden
}
room-refresh = Aktualisieren
room-offline = Die Verbindung ist weg. Neuer Versuch …
room-locked = Gesperrt
room-ended = Beendet
round-of = Runde { $number } von { $total }
it-was = Gesucht war „<bdi>{ $phrase }</bdi>“.
class-found-it = Die Klasse hat es erraten!
class-missed-it = Dieser ist uns entwischt.
lesson-over = Das war’s
vote = Abstimmen
pupil-in = Du bist dabei!
pupil-race = Alle bekommen denselben Begriff. Finde ihn auf deiner eigenen Tafel.
pupil-together = Die Klasse teilt sich eine Tafel. Stimm für einen Buchstaben: Der mit den meisten Stimmen wird gespielt.
pupil-homework = { PLURAL($count) ->
    [one] Du hast { $count } Begriff und einen Versuch. Du kannst aufhören und später weitermachen.
   *[other] Du hast { $count } Begriffe und für jeden einen Versuch. Du kannst aufhören und später weitermachen.
}
pupil-waiting = Deine Lehrkraft fängt gleich an.
pupil-vote = Stimm für einen Buchstaben.
pupil-voted = Du hast für <strong><bdi>{ $vote }</bdi></strong> gestimmt. Du kannst das noch ändern.
pupil-found-it = Du hast es erraten!
pupil-out = Das war dein letzter Fehler. Den Begriff siehst du am Ende der Runde.
pupil-wait-others = Verrate nichts, solange die anderen noch raten.
pupil-look-up = Schau auf den großen Bildschirm.
pupil-place = Dein Rang: { $place }
pupil-seat-code = Um auf einem anderen Gerät weiterzumachen, schreib dir deinen eigenen Code auf:
homework-closes = Offen bis
homework-next = Nächster Begriff
homework-done = Deine Hausaufgabe ist fertig
homework-closed = Diese Hausaufgabe ist geschlossen
homework-found = Du hast { $found } von { $total } erraten.
homework-practise = Nicht erratene Begriffe üben
homework-no-marks = Das ist eine Übung. Deine Punkte bleiben, wie sie sind.

## The host's screen

lobby-go-to = Geh auf
lobby-give-code = und gib diesen Code ein
lobby-use-card = mit deiner Karte, und mach mit
lobby-not-here = Noch nicht da:
lobby-qr = Ein QR-Code, der diesen Raum öffnet
lobby-count = { PLURAL($count) ->
    [one] { $count } Person
   *[other] { $count } Personen
}
reach-this-machine = <strong>Andere Geräte können diese Adresse nicht erreichen.</strong> Parlour beenden, mit <code>--listen 0.0.0.0:{ $port }</code> neu starten und diese Seite neu laden. Der Raum bleibt erhalten. Hinter einem Proxy stattdessen <code>--public-url</code> angeben.
reach-guessed = Das ist die Adresse dieses Computers in seinem Netz. Die Klasse muss im selben Netz sein, und die Firewall muss sie durchlassen. Stimmt die Adresse nicht, Parlour mit <code>--public-url</code> starten.
reach-not-from-home = <strong>Von zu Hause ist diese Seite nicht erreichbar.</strong> Ihre Adresse gilt nur hier, also muss die Hausaufgabe in der Schule gemacht werden. <a href="{ $link }">So wird die Seite erreichbar</a>
homework-done-count = Fertig: { $done }
finders-count = Erraten: { $done } von { $total }
votes-count = Stimmen: { $done } von { $total }
race-progress = Wie viel alle schon gefunden haben, ohne Namen
standings = Zwischenstand
level-with-them = { PLURAL($count) ->
    [one] und { $count } weitere Person mit gleicher Punktzahl
   *[other] und { $count } weitere Personen mit gleicher Punktzahl
}
podium-title = Gut gespielt, alle zusammen!
lock = Raum sperren
unlock = Raum entsperren
lesson-end = Stunde beenden
homework-close = Jetzt schließen
end-for-good = Ja, für alle beenden
count-votes = Stimmen zählen
end-round = Runde beenden
next-round = Nächste Runde
to-podium = Zum Podest

## The host's other pages

rooms-title = Deine Räume
rooms-kept = Ein Raum und seine Ergebnisse bleiben nach dem Ende { $days } Tage erhalten.
back-to-room = Zurück zum Raum
nobody-yet = Noch ist niemand beigetreten.
roster-title = Teilnehmende
roster-link = Mit diesem Link braucht niemand den Code
roster-intro = Wer ein neues Gerät hat, kann den eigenen Platz zurückbekommen, tritt dann mit demselben Spitznamen bei und macht an derselben Stelle weiter.
roster-rename = Umbenennen
roster-release = Platz zurückgeben
roster-released = Wartet auf ein neues Gerät
roster-keep = Nicht mehr warten
roster-remove = Entfernen
roster-remove-really = Entfernen, samt Punkten
roster-remove-many = Mehrere entfernen
roster-remove-note = Ihre Punkte und Stimmen gehen verloren, und niemand kann mehr mit ihren Spitznamen beitreten.
roster-remove-after = Alle, die später kamen als
roster-latecomers = { $name } (später gekommen: { $later })
roster-lock-too = Den Raum auch sperren
roster-remove-latecomers = Alle diese entfernen
roster-tick = Oder kreuze unten in der Liste Namen an.
roster-remove-ticked = Angekreuzte entfernen
results-title = Ergebnisse
results-guest = Ohne Konto kann nur dieser Browser die Ergebnisse sehen. Ist der Raum beendet, werden sie nach { $days } Tagen ohne Besuch gelöscht. <a href="{ $link }">Mit einem Konto</a> bleiben sie erhalten.
results-most-missed = Am häufigsten verfehlt
results-none-missed = Kein Begriff wurde verfehlt.
results-missed-by = verfehlt: { $missed } von { $total }
results-make-list = Liste der verfehlten Wörter erstellen
results-list-name = Verfehlte Wörter: { $title }
results-everyone = Alle
results-csv = Als CSV herunterladen
results-move-deadline = Den Abgabetermin verschieben
results-reopen = Wieder öffnen
results-save-deadline = Bis dahin offen lassen
results-same-browser = Derselbe Browser wie <bdi>{ $names }</bdi>
mark-won = Erraten
mark-lost = Verloren
mark-stopped = Nicht beendet
mark-open = Noch dabei
mark-none = Leer: kein Versuch
room-delete = Diesen Raum löschen
room-delete-really = Löschen, samt Ergebnissen

## Pupils, their cards and their class

card-title = Nimm deine Karte
card-secret = Tipp die Buchstaben und Zahlen von deiner Karte ein
card-own-question = Ist das dein eigenes Gerät?
card-own-device = Nur ich nutze dieses Gerät: angemeldet bleiben
card-go = Los
card-lost = Karte verloren? Deine Lehrkraft kann dir eine neue machen.
card-change-pupil = Wechseln
cards-title = Karten
cards-print-now = Jetzt auf A4 oder Letter drucken und an den Linien ausschneiden. Die Seite behält keine Kopie, darum gibt es diese Ansicht nur eine Stunde lang oder bis zum Abmelden. Eine andere Sprache lässt sich unten wählen.
cards-gone = Karten lassen sich nur direkt nach dem Erstellen anzeigen. Neue gibt es in der Klassenliste.
cards-this-machine = <strong>Andere Geräte erreichen die Adresse auf diesen Karten nicht.</strong> Vor dem Drucken Parlour mit <code>--listen 0.0.0.0:{ $port }</code> neu starten und diese Seite neu laden.
cards-print = Karten drucken
cards-how = Scanne das Quadrat, oder tipp den Code unten ein auf
cards-qr = Ein Quadrat zum Scannen, das dieses Kind anmeldet
cards-keep-safe = Diese Karte ist nur für dich. Pass gut auf sie auf.
enrol-title = Dich in eine Klasse eintragen
enrol-code = Der Klassencode von deiner Lehrkraft
enrol-name = Dein Name, wie deine Lehrkraft ihn kennt
enrol-ask = Anfragen
enrol-waiting = <bdi>{ $name }</bdi>, du möchtest in die Klasse <bdi>{ $class }</bdi>. Deine Lehrkraft lässt dich hinein und gibt dir eine Karte.
assign-words = Hausaufgabe oder Stunde aufgeben
class-yours = Meine Klassen
class-to-do = Zu tun
class-nothing-to-do = Du hast keine Hausaufgaben zu machen.
class-live-lesson = Stunde in der Klasse
class-opens = Öffnet am
class-closed = Geschlossen am
class-done-of = Fertig: { $done } von { $total }
class-finished = Deine fertigen Aufgaben
class-none-finished = Es gibt noch keine.
class-mark = { $mark } von { $total }
class-not-done = Nicht gemacht
class-handed-in = Abgegeben
class-boards = Bestenlisten der Klasse
class-today = Heute
class-week = Diese Woche
class-ever = Insgesamt
account-pupil-data = Deine Lehrkraft kann deinen Namen ändern, dir eine neue Karte geben oder alles von dir löschen. <a href="{ $link }">Lies, was gespeichert wird</a>, auf Englisch.
account-export = Alles von dir herunterladen
tokens-title = Tokens für deine Programme
tokens-intro = Mit einem Token kann ein Programm von dir in deinem Namen spielen. <a href="{ $link }">Das Handbuch</a> erklärt es.
tokens-name = Wofür es ist
tokens-make = Token erstellen
tokens-revoke = Widerrufen
tokens-new = Dein neues Token. Es wird nicht noch einmal angezeigt

## Spelling tests, and their sheets

style-spelling-race = Diktat im Unterricht
style-spelling-homework = Rechtschreibtest zu Hause
setup-spelling-race = Ihr Bildschirm spricht jedes Wort, oder Sie lesen es vor. Alle tippen es einmal.
setup-spelling-homework = Alle bekommen den Tipp zu einem Wort und tippen das Wort einmal.
setup-capitals = Groß- und Kleinschreibung zählt
setup-unclued = Wenn Wörter keinen Tipp haben
setup-unclued-tell = Mir sagen, welche es sind
setup-unclued-leave-out = Sie weglassen
setup-unclued-speak = Sie vom Browser sprechen lassen. Das Wort lässt sich dann in der Seite finden.
assign-test = Rechtschreibtest aufgeben
assign-contest = Bot-Wettbewerb aufgeben
assign-story = Geschichte zum Schreiben aufgeben
spell-title = Rechtschreibtest
spell-word-count = { PLURAL($count) ->
    [one] Es gibt { $count } Wort.
   *[other] Es gibt { $count } Wörter.
}
spell-rules = Du hast für jedes einen Versuch. Lies es also noch einmal, bevor du es abschickst.
spell-capitals-count = Groß- und Kleinschreibung zählt.
spell-practise-first = Die Wörter zuerst üben
spell-word = Wort
spell-word-number = Wort { $number }
spell-clue = Tipp:
spell-from-clue = Lies den Tipp. Schreib das Wort.
spell-listen = Hör zu. Schreib das Wort.
spell-hear = Wort anhören
spell-your-answer = Deine Antwort
spell-accents = Besondere Buchstaben
spell-capitals = Großbuchstaben
spell-copy-accents = Buchstaben zum Kopieren:
spell-send = Fertig
spell-handed-in = Deine Antwort ist da. Warte auf die anderen.
spell-right = Das ist richtig!
spell-wrong = Nicht ganz. Schau, was anders ist.
spell-not-answered = Hier hast du nicht geantwortet.
spell-you-wrote = Du hast geschrieben
spell-the-word = Das Wort ist
spell-next = Nächstes Wort
spell-over = Der Test ist zu Ende
spell-result = { $right } von { $total } richtig
spell-to-learn = Wörter zum Üben
spell-no-voice-at-home = Dieses Wort musst du hören, und dieses Gerät kann es nicht sprechen. Mach auf einem anderen Gerät weiter, oder sag es deiner Lehrkraft.
spell-no-voice-in-class = Dieser Browser hat keine Stimme für die Sprache der Liste. Lesen Sie die Wörter von Ihrem Blatt vor.
spell-speak-each = Jedes Wort sprechen
spell-say-again = Noch einmal sprechen
spell-answered-count = Antworten: { $done } von { $total }
spell-right-count = Richtig: { $done } von { $total }
spell-misspellings = Häufige Fehler
spell-finish = Test beenden
spell-marks-on-screens = Dein Ergebnis steht auf deinem Bildschirm.
mark-right = Richtig
mark-wrong = Falsch
mark-no-answer = Keine Antwort
results-spoken = In diesem Test hat der Browser diese Wörter gesprochen. Sie ließen sich also in der Seite finden: <bdi>{ $words }</bdi>
results-other-spellings = Andere Schreibweisen
results-accept-note = Wenn Sie eine Schreibweise gelten lassen, bekommen alle den Punkt, die sie getippt haben.
results-accept = Gelten lassen
results-unaccept = Zurücknehmen
sheet-to-read = Blatt zum Vorlesen
sheet-show-words = Die Wörter auf diesem Bildschirm zeigen
sheet-to-take-home = Übungsblatt für zu Hause
sheet-print = Drucken
sheet-first-words = Das Blatt enthält die ersten { $most } Wörter der Liste.
sheet-how = Schau ein Wort an und sprich es. Deck es ab und schreib es. Prüf dann jeden Buchstaben.
sheet-look = Schau
sheet-cover = Deck ab
sheet-write = Schreib
sheet-check = Prüf
sheet-write-again = Schreib es noch einmal

## Spelling practice

practice-title = Rechtschreibung üben
practice-intro = Lerne eine Liste schreiben, jeden Tag ein paar Wörter. Jedes Wort kommt wieder, kurz bevor du es vergisst.
practice-intro-pupil = Wörter, die du im Unterricht falsch hast, kommen von selbst hierher.
practice-due = { PLURAL($count) ->
    [one] Du hast heute { $count } Wort zu üben.
   *[other] Du hast heute { $count } Wörter zu üben.
}
practice-go = Üben
practice-none-due = Das ist alles für heute.
practice-come-back = { PLURAL($count) ->
    [one] Komm morgen wieder.
   *[other] Komm in { $count } Tagen wieder.
}
practice-streak = { PLURAL($count) ->
    [one] Deine Serie: { $count } Tag
   *[other] Deine Serie: { $count } Tage
}
practice-withheld = Du bist mitten in einem Test. Seine Wörter kommen wieder, wenn du fertig bist.
practice-new = Neu
practice-learning = Am Lernen
practice-known = Gelernt
practice-lists = Deine Listen
practice-add = Wörter hinzufügen
practice-own-list = Eine Liste mit eigenen Wörtern anlegen
practice-remove-really = Entfernen, mit deinem Fortschritt
practice-look = Schau dir dieses Wort genau an.
practice-cover = Abdecken und schreiben
practice-write = Schreib jetzt das Wort.
practice-look-again = Noch einmal anschauen
practice-look-first = Schau das Wort an und schreib es dann.
practice-show = Wort zeigen
practice-have-a-go = Nicht sicher? Versuch es. Es ist nur eine Übung.
practice-comes-again = Du kannst es gleich noch einmal versuchen.
practice-now-known = Dieses Wort kannst du!
practice-break = Gut gemacht! Hier kannst du aufhören.
practice-see-words = Deine Wörter ansehen
practice-more = Weiter üben

## A player's scores

review-game = Spiel
review-replay = Wiederholung
review-transcript = Mitschrift
history-none = Noch keine Punkte. <a href="{ $link }">Jetzt spielen</a>
history-best = <strong>{ $score }</strong> ist dein Bestwert
history-chart = Deine letzten Ergebnisse, mit dem Bestwert als Stufenlinie
history-more-bests = Weitere Bestwerte
history-every-game = Alle Spiele
history-bests-only = Nur Bestwerte
history-show = Anzeigen
history-empty = Hier gibt es noch keine Punkte.
history-subject = Bestenliste, Liste oder Geschichte
history-wave = Welle { $wave }
history-seed = Seed { $seed }
history-best-so-far = Bisheriger Bestwert
history-is-best = Bestwert
history-when = Wann
history-see = Ansehen
history-discarded = Verworfen
history-newest = Neueste

## Failures

failure-missing = Hier ist nichts
failure-wait = Einen Moment
failure-fault = Etwas ist schiefgegangen
failure-refused = Das hat nicht geklappt
failure-discard = Spiel verwerfen
failure-resend = Noch einmal senden
failure-typed = Deine Eingabe
failure-go-back = Geh zurück, deine Eingabe ist noch da.
failure-sign-in = Wenn es zu deinem Konto gehört, <a href="{ $link }">melde dich an</a>.
failure-home = Zurück zur Startseite
error-detail = Das ging nicht. Der Grund, auf Englisch: <bdi lang="en">{ $detail }</bdi>
error-not-found = Das gibt es nicht. Prüf die Adresse.
error-too-soon = { PLURAL($count) ->
    [one] Das war zu viel auf einmal. Versuch es in { $count } Sekunde wieder.
   *[other] Das war zu viel auf einmal. Versuch es in { $count } Sekunden wieder.
}
error-no-answer = Der Server hat nicht geantwortet. Versuch es noch einmal.
error-busy = Der Server hat viel zu tun. Versuch es gleich noch einmal.
error-fault = Auf dem Server ist etwas schiefgegangen.
error-unreadable = Das ist nicht vollständig angekommen. Sende es noch einmal.
error-too-large = Das ist zu groß. Sende weniger auf einmal.
error-cross-site = Das wurde von einer anderen Website aus gesendet. Öffne diese Website direkt und versuch es noch einmal.
error-signed-out-kept = Deine Anmeldung ist abgelaufen. Deine Eingabe bleibt erhalten und wird nach der Anmeldung gesendet.
error-signed-out-reload = Deine Anmeldung ist abgelaufen. Melde dich in einem anderen Tab an und lade dann diese Seite neu, um das Formular zu senden.
error-credentials = Der Name oder das Passwort ist falsch.
error-name-taken = Dieser Name ist vergeben. Wähl einen anderen.
error-name-alike = Dieser Name sieht einem vergebenen zu ähnlich. Häng einen Buchstaben oder eine Zahl an.
error-invitation-needed = Zum Registrieren brauchst du hier eine Einladung. Diese ist falsch, aufgebraucht oder abgelaufen.
error-sign-ups-closed = Auf dieser Website kann man sich nicht registrieren. Du kannst als Gast spielen.
error-admins-upload = Auf dieser Website kann nur die Verwaltung etwas hochladen oder einen Raum öffnen.
error-members-upload = Auf dieser Website brauchst du ein Konto, um etwas hochzuladen oder einen Raum zu öffnen.
error-suspended = Dieses Konto ist gesperrt. Frag, wer die Website betreibt.
error-site-full = Die Website hat keinen Platz für Neues. Gib der Verwaltung Bescheid. Laufende Spiele gehen weiter.
error-guests-total = Damit hätten die Gäste an deiner Adresse über { $most } MB an Listen und Räumen. Lösche einige, oder registriere dich, um eigenen Platz zu haben.
error-site-full-for-guests = Die Website hat keinen Platz für weitere Listen und Räume von Gästen. Melde dich an, registriere dich oder sag der Person Bescheid, die sie betreibt.
error-name-length = Ein Name braucht 1 bis { $most } Zeichen, ohne Steuerzeichen.
error-name-signs = Ein Name beginnt mit einem Buchstaben oder einer Ziffer. Erlaubt sind außerdem Leerzeichen und _ - . '
error-name-reserved = Solche Namen sind für Gäste reserviert. Wähl einen anderen.
error-password-length = Ein Passwort braucht { $least } bis { $most } Zeichen.
error-password-common = Dieses Passwort ist zu verbreitet. Ein paar Wörter ohne Zusammenhang ergeben ein gutes.
error-nickname = Ein Spitzname braucht 1 bis { $most } Zeichen, ohne Steuerzeichen.
error-letter = Rate genau einen Buchstaben. Ziffern und Satzzeichen sind schon zu sehen.
error-phrase = Der ganze Begriff braucht mindestens einen Buchstaben, und keiner ist länger als { $most } Zeichen.
error-challenge = Dieser Begriff lässt sich nicht spielen. Er braucht mindestens einen Buchstaben und höchstens { $most } Zeichen.
error-one-try = Deinen einen Versuch hattest du schon.
error-one-try-kept = Du hast nur einen Versuch, darum lässt sich das Spiel nicht verwerfen.
error-game-over = Dieses Spiel ist vorbei und bleibt in deinem Verlauf.
error-games-kept = Du kannst { $most } Spiele behalten. Beende oder verwirf eins, um Platz zu schaffen.
error-damaged = Das ist beschädigt oder stammt aus einer neueren Version von Parlour und lässt sich nicht öffnen.
error-no-room = Kein Raum hat diesen Code. Prüf ihn und versuch es noch einmal.
error-wrong-codes = Es gab zu viele falsche Codes. Nimm den Link oder den QR-Code deiner Lehrkraft, oder versuche es in ein paar Sekunden noch einmal.
error-not-host = Das kann nur, wer den Raum geöffnet hat.
error-not-seated = Du hast in diesem Raum keinen Platz. Tritt zuerst bei.
error-no-seat = Diese Person ist nicht in diesem Raum.
error-nickname-taken = Diesen Spitznamen hat schon jemand. Wähl einen anderen. Wenn es deiner ist, bitte deine Lehrkraft, dir deinen Platz zurückzugeben.
error-nickname-alike = Am Bildschirm sieht das „{ $name }“ zu ähnlich, und diesen Namen gibt es hier schon. Häng den ersten Buchstaben deines Nachnamens an.
error-nickname-in-use = Diesen Spitznamen hat schon jemand anderes.
error-nickname-barred = Deine Lehrkraft hat diesen Spitznamen hier gesperrt. Wähle einen anderen.
error-nobody-chosen = Wähle aus, wer entfernt werden soll.
error-already-seated = Du hast hier schon einen Platz, unter einem anderen Spitznamen.
error-room-locked = Dieser Raum ist gesperrt. Bitte deine Lehrkraft, dich hereinzulassen.
error-room-full = Dieser Raum ist voll: Er hat { $most } Plätze.
error-room-ended = Dieser Raum ist beendet.
error-no-round = Gerade läuft keine Runde.
error-round-open = Diese Runde läuft noch. Spiel sie erst zu Ende.
error-none-left = Für dich ist kein Begriff mehr übrig.
error-homework-first = Beende die Hausaufgabe, bevor du übst.
error-no-votes = Noch hat niemand abgestimmt.
error-wrong-style = Das geht in dieser Art von Raum nicht.
error-stale-turn = Die Tafel hat sich geändert. Lade den Raum neu.
error-challenge-room = Bei einer Herausforderung haben alle nur einen Versuch. Mit einer Klasse spielen kann sie nur, wer sie erstellt hat.
error-closing-time = Die Abgabezeit muss in der Zukunft liegen, höchstens ein Jahr entfernt.
error-range = Gib eine Zahl von { $least } bis { $most } an.
error-number = Gib eine ganze Zahl an.
error-time = Gib ein Datum und eine Uhrzeit an.
error-title = Ein Titel braucht 1 bis { $most } Zeichen und keine Steuerzeichen.
error-seat-code = Dieser Code passt nicht zu diesem Spitznamen. Prüf beides, oder bitte deine Lehrkraft, dir deinen Platz zurückzugeben.
error-nickname-taken-give-code = Hier hat schon jemand diesen Spitznamen. Wähl einen anderen, oder gib auch deinen eigenen Code ein, wenn es deiner ist.
error-card = Diese Karte funktioniert nicht. Prüf jeden Buchstaben, oder bitte deine Lehrkraft um eine neue Karte.
error-card-archived = Die Klasse dieser Karte ist beendet. Frag deine Lehrkraft.
error-not-for-pupils = Das kann nur deine Lehrkraft.
error-class-only = Dieser Raum gehört zu einer Klasse und ist nicht für dich.
error-class-game = Kinder einer Klasse können nur miteinander fliegen.
error-not-open = Das ist noch nicht geöffnet.
error-no-class = Keine Klasse hat gerade diesen Code. Prüf ihn und versuch es noch einmal.
error-class-full = Zu viele warten auf diese Klasse. Sag es deiner Lehrkraft.
error-answer = Schreib zuerst das Wort.
error-test-too-long = Das ist zu viel Text für einen Test. Wählen Sie weniger oder kürzere Wörter.
error-no-clues = Diese Wörter haben keinen Tipp: { $words }. Geben Sie ihnen einen, oder wählen Sie unten, was mit ihnen geschieht.
error-practice-full = Du kannst bis zu { $lists } Listen mit zusammen { $words } Wörtern üben. Entferne eine, oder nimm eine kürzere.
