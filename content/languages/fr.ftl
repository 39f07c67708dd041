### French. Model-made from en.ftl.

language-name = Français
language-direction = ltr
time-format = %d/%m/%Y, %H:%M %Z

## Every page

skip = Aller au contenu
menu = Site
menu-scores = Scores
menu-boards = Classements
menu-admin = Administration
menu-classes = Classes
sign-in = Connexion
sign-up = Inscription
language = Langue
api-link = Jouer avec l’API
manual-link = Manuel (en anglais)
manual-classroom-link = Comment mener un cours ou donner des devoirs (en anglais)
privacy-link = Ce qui est conservé
report-title = Signaler
report-reason = Quel est le problème ? Tu peux laisser ce champ vide.
report-private = Les personnes qui gèrent ce site verront ton signalement, mais pas qui l’a envoyé.
report-send = Envoyer le signalement
play = Jouer
start = Commencer
copy = Copier
copied = Copié
newer = Plus récentes
older = Plus anciennes
nickname = Pseudo
your-nickname = Ton pseudo
playing-as = Tu joues sous le nom de <strong><bdi>{ $name }</bdi></strong>.
not-you = Ce n’est pas toi ?
best-new = Nouveau record à <bdi>{ $title }</bdi> !
best-so-far = Ton record à <bdi>{ $title }</bdi> est de { $score }.
phrase-count = { PLURAL($count) ->
    [one] { $count } expression
   *[other] { $count } expressions
}
points = { PLURAL($count) ->
    [one] { $count } point
   *[other] { $count } points
}
seconds = { PLURAL($count) ->
    [one] { $count } seconde
   *[other] { $count } secondes
}
notice-saved = Enregistré.
notice-reported = Merci. Ton signalement a été envoyé.
notice-deleted = Supprimé.
notice-discarded = La partie est abandonnée. Ses scores sont conservés.
notice-password-changed = Ton mot de passe est changé, et tes autres sessions sont fermées.
notice-taken-over = Les parties, les scores et les listes de l’invité sont maintenant à toi.
notice-token-made = Le jeton est créé.
notice-token-revoked = Le jeton ne fonctionne plus.
notice-seat-released = L’élève peut maintenant revenir sur un autre appareil, avec le même code et le même pseudo.
notice-vote-late = Les voix avaient déjà été comptées. Voici le tableau actuel.
notice-assigned = C’est donné.
notice-handed-in = C’est enregistré et rendu.
notice-another-try = L’élève peut recommencer.
notice-stays-signed-in = Ta connexion restera ouverte sur cet appareil.

## The front page

home-title = Des jeux, et une place pour tes scores
home-greeting = Entre et joue.
home-hello = Bonjour, <bdi>{ $name }</bdi> !
home-for-pupils = J’ai une carte d’élève
home-for-teachers = J’enseigne
home-no-account = Pas besoin de compte.
home-sign-up-later = Inscris-toi plus tard : tes parties et tes scores te suivront.
home-bests = Tes records
home-best-at = Record à <bdi>{ $title }</bdi>
home-carry-on = Reprendre
home-all-unfinished = Toutes tes parties en cours
hangman-title = Pendu
hangman-blurb = Trouve l’expression en moins de sept erreurs. Joue avec les nôtres, celle du jour ou ta propre liste, dans n’importe quel alphabet.
hangman-invitation = Listes et règles
invaders-title = Invasion spatiale
invaders-menu = Invasion
invaders-blurb = Dix vagues, trois vaisseaux et un vaisseau mère très en colère. Vole en solo ou à deux.
invaders-invitation = Choisir un vaisseau
fiction-title = Récits
fiction-blurb = Écris en anglais ce que tu veux faire, et le récit te répond. L’horloge de la ville s’est arrêtée, et la ville aussi.
fiction-invitation = Tous les récits
unfinished-title = Parties en cours
unfinished-none = Il n’y en a aucune ici. <a href="{ $link }">Commences-en une</a>.
unfinished-damaged = Cette partie est endommagée et ne peut pas être ouverte.
unfinished-discard = Abandonner
unfinished-discard-really = L’abandonner pour de bon
unfinished-scores-stay = Ses scores sont conservés.
unfinished-one-try = Un seul essai

## Signing in, and sharing a browser

signing-name = Nom
signing-password = Mot de passe
signing-new-password = Mot de passe, d’au moins { $least } caractères
signing-shared = Cet ordinateur est partagé : me déconnecter à la fermeture du navigateur
signing-have-account = J’ai déjà un compte
signing-new-here = C’est ma première visite
signing-forgotten = Mot de passe oublié ? La personne qui gère ce site peut le réinitialiser.
signing-invitation = Code d’invitation
signing-comes-with-you = Ce que <strong><bdi>{ $name }</bdi></strong> a sur ce navigateur te suit :
signing-not-mine = Ce n’est pas à moi : tout laisser ici
signing-will-ask = On te demandera ensuite si les parties de <bdi>{ $name }</bdi>, l’invité de ce navigateur, sont à toi.
holdings-games = { PLURAL($count) ->
    [one] { $count } partie, avec ses scores
   *[other] { $count } parties, avec leurs scores
}
holdings-list = la liste « <bdi>{ $title }</bdi> », avec ses résultats
holdings-room = la salle « <bdi>{ $title }</bdi> », avec ses résultats
holdings-seat = une place dans « <bdi>{ $title }</bdi> »
leaving-title = Laisser la place à quelqu’un d’autre
leaving-guest = <strong><bdi>{ $name }</bdi></strong> a joué sur ce navigateur sans compte. Repartir de zéro fait perdre cet accès pour de bon.
leaving-loses = Disparaissent aussi :
leaving-member = La session de <strong><bdi>{ $name }</bdi></strong> est ouverte sur ce navigateur. Repartir de zéro la ferme, sans rien perdre.
leaving-results-stay = Les manches jouées sur la liste d’un professeur restent dans ses résultats.
leaving-seat-back = Les notes d’une salle aussi, et le professeur peut rendre une place.
leaving-sign-up = Si tu es <bdi>{ $name }</bdi>, <a href="{ $link }">inscris-toi d’abord</a> pour tout garder.
leaving-as-guest = Quitter et repartir de zéro
leaving-as-member = Se déconnecter et repartir de zéro
leaving-stay = Rester <bdi>{ $name }</bdi>
take-over-title = Est-ce à toi ?
take-over-intro = Ta session est ouverte. Avant cela, un invité nommé <strong><bdi>{ $name }</bdi></strong> a utilisé ce navigateur, et possède :
take-over-advice = Si c’est à quelqu’un d’autre, n’y touche pas. Tout sera de nouveau là quand tu te déconnecteras.
take-over-yes = Oui, tout ajouter à mon compte
take-over-no = Non, tout laisser
who-title = Qui joue ?
who-are-you = Es-tu <bdi>{ $name }</bdi> ?
who-new = Non : repartir de zéro sous le nom de <bdi>{ $name }</bdi>
who-renamed = Oui : m’appeler <bdi>{ $name }</bdi> désormais
who-renamed-here = Oui : m’appeler <bdi>{ $name }</bdi> dans cette salle
who-carry-on = Oui : continuer sous le nom de <bdi>{ $name }</bdi>
who-somebody-else = Sinon, donne ton propre pseudo

## Hangman

rules = Devine l’expression lettre par lettre. Une lettre rapporte <strong>{ $points } points</strong> par case dévoilée. Un essai qui ne dévoile rien est une erreur et <strong>en coûte { $cost }</strong>. La manche est perdue à { $misses } erreurs. Les indices sont gratuits.
welcome-title = Bienvenue au jeu du pendu
welcome-pick = Choisir une liste
welcome-daily = L’expression du jour
welcome-daily-rule = La même pour tout le monde, et un essai par jour.
welcome-streak = Ta série est de <strong>{ $streak }</strong>.
welcome-daily-result = Voir le résultat du jour
welcome-daily-play = Jouer l’expression du jour
welcome-class = En classe
welcome-class-intro = Toute liste peut devenir une course, un vote ou un devoir. Un code suffit aux élèves.
welcome-own = Tes propres mots
welcome-own-intro = Colle une liste ou choisis un fichier, partage son lien avec une classe et vois les résultats de chacun.
welcome-add-list = Ajouter une liste
welcome-challenge = Lancer un défi
welcome-your-phrase = Ton expression
welcome-hint = Un indice, si tu veux
welcome-any-language = Détection automatique
welcome-get-link = Obtenir le lien
figure-choice = Les erreurs dessinent
figure-gallows = la potence
figure-snowman = un bonhomme de neige
invitation-seen-by = La personne qui t’a envoyé ce lien le verra, avec tes scores.
invitation-yours = Cette liste est à toi ? <a href="{ $link }">Connecte-toi</a> pour voir ses résultats.
tally-round = Manche
tally-misses = Erreurs
tally-score = Score
tally-best = Record
slate-blank = case vide
slate-space = espace
slate-nothing-drawn = Rien n’est encore dessiné
slate-drawn = Déjà dessiné : { $parts }
slate-part = { $part ->
   *[head] tête
    [torso] buste
    [left-arm] bras gauche
    [right-arm] bras droit
    [waist] taille
    [left-leg] jambe gauche
    [right-leg] jambe droite
    [base] base
    [body] corps
    [face] visage
    [hat] chapeau
}
keys = Lettres
key-found = { $letter }, trouvée
key-missed = { $letter }, absente
whole-phrase = Toute l’expression
solve = Proposer
hint = Indice
hint-spoken = Indice : { $hint }
verdict-found = { PLURAL($count) ->
    [one] La lettre <bdi>{ $letter }</bdi> y est une fois : +{ $points }.
   *[other] La lettre <bdi>{ $letter }</bdi> y est { $count } fois : +{ $points }.
}
verdict-absent = La lettre <bdi>{ $letter }</bdi> n’y est pas : -{ $cost }.
verdict-repeated = Tu avais déjà essayé <bdi>{ $letter }</bdi> : -{ $cost }.
verdict-showing = La lettre <bdi>{ $letter }</bdi> y est, et se voyait déjà.
verdict-right = Oui, c’est ça : +{ $points }.
verdict-wrong = Non, ce n’est pas ça : -{ $cost }.
game-daily = Expression du jour
game-guess = Propose une lettre.
game-won = Tu as gagné !
game-lost = C’était ta dernière erreur.
game-answer = C’était « <bdi>{ $phrase }</bdi> ». Score de la manche : { $score }.
game-again-question = On rejoue ?
game-thanks = Merci d’avoir joué !
game-best = Score de ta meilleure manche : { $score }.
game-no-score = Aucune manche n’a été terminée, il n’y a donc pas de score.
game-again = Rejouer
game-stop = Arrêter
game-share = Ton résultat ne dévoile rien
game-streak = Série : <strong>{ $streak }</strong>. La prochaine expression arrive à minuit ({ $zone }).
game-more = Encore du pendu
game-scores = Tes scores

## Opening a room, and joining one

play-with-class = Jouer en classe
style-race = Course
style-together = Ensemble
style-homework = Devoir
setup-style = Façon de jouer
setup-race = Tout le monde a la même expression, chacun sur son tableau.
setup-together = Un seul tableau au projecteur. La classe vote pour chaque lettre.
setup-homework = Chaque élève parcourt la liste à son rythme, avec un essai par expression.
setup-rounds = Manches
setup-clock = Durée d’une manche ou d’un vote
setup-no-clock = Sans chrono
setup-teams = Équipes
setup-no-teams = Sans équipes
setup-phrases = Expressions
setup-closes = Heure de clôture
setup-open = Ouvrir la salle
setup-title = Titre
setup-one-off = Une salle à code, pour tout le monde
setup-for-class = Donner « <bdi>{ $title }</bdi> » à une classe
setup-make-class = Les mêmes élèves chaque semaine ? <a href="{ $link }">Créer une classe</a>, avec des cartes et un seul carnet de notes.
join-title = Rejoindre avec un code
join-another = Rejoindre une autre classe
join-code = Le code affiché par ton professeur
join-seen-by = Ton professeur et ta classe le verront.
join-started-elsewhere = J’ai commencé sur un autre appareil
join-seat-code = Donne le même pseudo, et ton code à toi
join-seat-gone = Tu n’as plus de place ici. Ton professeur l’a retirée, ou l’a donnée à un autre appareil.
join-yours = Cette salle est à toi ? <a href="{ $link }">Connecte-toi</a>.
join = Rejoindre

## In a room

team = Équipe { $number }
clock = Secondes restantes
seconds-left = { PLURAL($count) ->
    [one] Il reste { $count } seconde
   *[other] Il reste { $count } secondes
}
room-refresh = Actualiser
room-offline = La connexion est perdue. Nouvel essai…
room-locked = Verrouillée
room-ended = Terminée
round-of = Manche { $number } sur { $total }
it-was = C’était « <bdi>{ $phrase }</bdi> ».
class-found-it = La classe a trouvé !
class-missed-it = Celle-ci nous a échappé.
lesson-over = C’est fini
vote = Voter
pupil-in = Tu y es !
pupil-race = Tout le monde a la même expression. Trouve-la sur ton tableau.
pupil-together = La classe partage un tableau. Vote pour une lettre : celle qui a le plus de voix est jouée.
pupil-homework = { PLURAL($count) ->
    [one] Tu as { $count } expression, et un seul essai. Tu peux t’arrêter et revenir.
   *[other] Tu as { $count } expressions, et un essai pour chacune. Tu peux t’arrêter et revenir.
}
pupil-waiting = Ton professeur va bientôt commencer.
pupil-vote = Vote pour une lettre.
pupil-voted = Tu as voté pour <strong><bdi>{ $vote }</bdi></strong>. Tu peux encore changer.
pupil-found-it = Tu as trouvé !
pupil-out = C’était ta dernière erreur. Tu verras l’expression à la fin de la manche.
pupil-wait-others = Ne dis rien pendant que les autres terminent.
pupil-look-up = Regarde le grand écran.
pupil-place = Ton rang : { $place }
pupil-seat-code = Pour continuer sur un autre appareil, note ton code à toi :
homework-closes = Ouvert jusqu’au
homework-next = Expression suivante
homework-done = Ton devoir est terminé
homework-closed = Ce devoir est clos
homework-found = Tu en as trouvé { $found } sur { $total }.
homework-practise = Revoir celles que tu as manquées
homework-no-marks = C’est un entraînement. Tes notes ne changent pas.

## The host's screen

lobby-go-to = Va sur
lobby-give-code = et saisis ce code
lobby-use-card = avec ta carte, et rejoins la séance
lobby-not-here = Pas encore là :
lobby-qr = Un code QR qui ouvre cette salle
lobby-count = { PLURAL($count) ->
    [one] { $count } élève
   *[other] { $count } élèves
}
reach-this-machine = <strong>Les autres appareils ne peuvent pas joindre cette adresse.</strong> Il faut arrêter Parlour, le relancer avec <code>--listen 0.0.0.0:{ $port }</code> et recharger cette page. La salle sera toujours là. Derrière un proxy, utiliser plutôt <code>--public-url</code>.
reach-guessed = C’est l’adresse de cet ordinateur sur son réseau. Les élèves doivent être sur le même réseau, et le pare-feu doit les laisser passer. Si elle est fausse, lancer Parlour avec <code>--public-url</code>.
reach-not-from-home = <strong>Les élèves ne peuvent pas joindre ce site depuis chez eux.</strong> Son adresse ne marche qu’ici : il faudra faire le devoir à l’école. <a href="{ $link }">Comment le rendre accessible</a>
homework-done-count = Devoirs terminés : { $done }
finders-count = Élèves qui ont trouvé : { $done } sur { $total }
votes-count = Votes : { $done } sur { $total }
race-progress = Ce que chaque élève a trouvé, sans les noms
standings = Classement
level-with-them = { PLURAL($count) ->
    [one] et { $count } autre avec le même score
   *[other] et { $count } autres avec le même score
}
podium-title = Bravo à tout le monde !
lock = Verrouiller la salle
unlock = Déverrouiller la salle
lesson-end = Terminer la séance
homework-close = Clore maintenant
end-for-good = Oui, terminer pour tout le monde
count-votes = Compter les voix
end-round = Terminer la manche
next-round = Manche suivante
to-podium = Voir le podium

## The host's other pages

rooms-title = Tes salles
rooms-kept = Une salle et ses résultats sont conservés { $days } jours après sa fin.
back-to-room = Retour à la salle
nobody-yet = Personne n’est encore là.
roster-title = Élèves
roster-link = Avec ce lien, les élèves n’ont pas besoin du code
roster-intro = Quand un élève change d’appareil, on peut lui rendre sa place. Il revient alors avec le même pseudo et reprend où il en était.
roster-rename = Renommer
roster-release = Rendre la place
roster-released = En attente d’un autre appareil
roster-keep = Ne plus attendre
roster-remove = Retirer
roster-remove-really = Retirer, avec ses notes
roster-remove-many = Retirer plusieurs élèves
roster-remove-note = Leurs notes et leurs votes disparaissent, et personne ne pourra reprendre leurs pseudos.
roster-remove-after = Tous ceux qui sont arrivés après
roster-latecomers = { $name } (arrivés ensuite : { $later })
roster-lock-too = Verrouiller aussi la salle
roster-remove-latecomers = Tous les retirer
roster-tick = Ou coche des élèves dans la liste ci-dessous.
roster-remove-ticked = Retirer les élèves cochés
results-title = Résultats
results-guest = Sans compte, seul ce navigateur peut voir ces résultats. Une fois la salle terminée, ils sont effacés après { $days } jours sans visite. <a href="{ $link }">Une inscription</a> permet de les garder.
results-most-missed = Les plus manquées
results-none-missed = Aucune expression n’a été manquée.
results-missed-by = échecs : { $missed } sur { $total }
results-make-list = Créer une liste des mots manqués
results-list-name = Mots manqués : { $title }
results-everyone = Toute la classe
results-csv = Télécharger en CSV
results-move-deadline = Changer l’heure de clôture
results-reopen = Le rouvrir
results-save-deadline = Laisser ouvert jusque-là
results-same-browser = Même navigateur que <bdi>{ $names }</bdi>
mark-won = Trouvée
mark-lost = Perdue
mark-stopped = Inachevée
mark-open = En cours
mark-none = Vide : aucun essai
room-delete = Supprimer cette salle
room-delete-really = La supprimer, avec ses résultats

## Pupils, their cards and their class

card-title = Utilise ta carte
card-secret = Tape les lettres et les chiffres de ta carte
card-own-question = Cet appareil est à toi ?
card-own-device = Cet appareil ne sert qu’à moi : garder ma connexion
card-go = Entrer
card-lost = Tu as perdu ta carte ? Ton professeur peut t’en faire une autre.
card-change-pupil = Changer d’élève
cards-title = Cartes
cards-print-now = À imprimer maintenant, en A4 ou Letter, puis à découper le long des lignes. Le site n’en garde pas de copie : cette page ne dure qu’une heure, ou jusqu’à la déconnexion. Pour une autre langue, la choisir en bas de la page.
cards-gone = Les cartes ne s’affichent que juste après leur création. On en refait depuis la liste des élèves.
cards-this-machine = <strong>Les autres appareils ne peuvent pas joindre l’adresse de ces cartes.</strong> Avant d’imprimer, relancer Parlour avec <code>--listen 0.0.0.0:{ $port }</code> et recharger cette page.
cards-print = Imprimer les cartes
cards-how = Scanne le carré, ou tape le code ci-dessous sur
cards-qr = Un carré à scanner, qui connecte cet élève
cards-keep-safe = Cette carte n’est qu’à toi. Garde-la bien.
enrol-title = T’inscrire dans une classe
enrol-code = Le code de la classe, donné par ton professeur
enrol-name = Ton prénom, comme ton professeur le connaît
enrol-ask = Demander à entrer
enrol-waiting = <bdi>{ $name }</bdi>, tu as demandé à entrer en <bdi>{ $class }</bdi>. Ton professeur va t’accepter et te donner une carte.
assign-words = Donner un devoir ou une séance
class-yours = Mes classes
class-to-do = À faire
class-nothing-to-do = Tu n’as pas de devoir à faire.
class-live-lesson = Séance en direct
class-opens = Ouvre le
class-closed = Clos le
class-done-of = Terminés : { $done } sur { $total }
class-finished = Ton travail terminé
class-none-finished = Il n’y en a pas encore.
class-mark = { $mark } sur { $total }
class-not-done = Pas fait
class-handed-in = Rendu
class-boards = Classements de la classe
class-today = Aujourd’hui
class-week = Cette semaine
class-ever = Depuis le début
account-pupil-data = Ton professeur peut changer ton nom, te donner une nouvelle carte ou effacer tout ce qui est à toi. <a href="{ $link }">Lis ce qui est conservé</a>, en anglais.
account-export = Télécharger tout ce qui est à toi
tokens-title = Jetons pour tes programmes
tokens-intro = Un jeton permet à un programme que tu écris de jouer à ta place. <a href="{ $link }">Le manuel</a> explique comment.
tokens-name = À quoi il sert
tokens-make = Créer un jeton
tokens-revoke = Révoquer
tokens-new = Ton nouveau jeton. Il ne sera plus affiché

## Spelling tests, and their sheets

style-spelling-race = Dictée en classe
style-spelling-homework = Test d’orthographe à la maison
setup-spelling-race = Votre écran dit chaque mot, ou vous le lisez. Chaque élève l’écrit une seule fois.
setup-spelling-homework = Chaque élève reçoit l’indice d’un mot, et écrit ce mot une seule fois.
setup-capitals = Les majuscules comptent
setup-unclued = Si des mots n’ont pas d’indice
setup-unclued-tell = Me dire lesquels
setup-unclued-leave-out = Les laisser de côté
setup-unclued-speak = Les faire dire par le navigateur de l’élève. Un élève pourrait alors trouver le mot dans la page.
assign-test = Donner un test d’orthographe
assign-contest = Lancer un concours de robots
assign-story = Donner une histoire à écrire
spell-title = Test d’orthographe
spell-word-count = { PLURAL($count) ->
    [one] Il y a { $count } mot.
   *[other] Il y a { $count } mots.
}
spell-rules = Tu as un seul essai par mot, alors relis-le avant de l’envoyer.
spell-capitals-count = Les majuscules comptent.
spell-practise-first = S’entraîner d’abord
spell-word = Mot
spell-word-number = Mot { $number }
spell-clue = Indice :
spell-from-clue = Lis l’indice. Écris le mot.
spell-listen = Écoute. Écris le mot.
spell-hear = Écouter le mot
spell-your-answer = Ta réponse
spell-accents = Lettres accentuées
spell-capitals = Majuscules
spell-copy-accents = Lettres à copier :
spell-send = Valider
spell-handed-in = Ta réponse est envoyée. Attends les autres.
spell-right = C’est juste !
spell-wrong = Pas tout à fait. Regarde ce qui change.
spell-not-answered = Tu n’as pas répondu à celui-ci.
spell-you-wrote = Tu as écrit
spell-the-word = Le mot est
spell-next = Mot suivant
spell-over = Le test est terminé
spell-result = Mots justes : { $right } sur { $total }
spell-to-learn = Mots à apprendre
spell-no-voice-at-home = Il faut entendre ce mot, et cet appareil ne peut pas le dire. Continue le test sur un autre appareil, ou préviens ton professeur.
spell-no-voice-in-class = Ce navigateur n’a pas de voix pour la langue de la liste. Lisez les mots sur votre feuille.
spell-speak-each = Dire chaque mot
spell-say-again = Répéter
spell-answered-count = Réponses : { $done } sur { $total }
spell-right-count = Réponses justes : { $done } sur { $total }
spell-misspellings = Erreurs fréquentes
spell-finish = Terminer le test
spell-marks-on-screens = Ta note est sur ton écran.
mark-right = Juste
mark-wrong = Faux
mark-no-answer = Sans réponse
results-spoken = Dans ce test, le navigateur des élèves disait ces mots, qu’un élève a pu trouver dans la page : <bdi>{ $words }</bdi>
results-other-spellings = Autres graphies
results-accept-note = Si vous acceptez une graphie, tous ceux qui l’ont donnée reçoivent le point.
results-accept = Accepter
results-unaccept = Annuler
sheet-to-read = Feuille de dictée
sheet-show-words = Afficher les mots sur cet écran
sheet-to-take-home = Feuille pour la maison
sheet-print = Imprimer
sheet-first-words = La feuille contient les { $most } premiers mots de la liste.
sheet-how = Regarde un mot et dis-le. Cache-le et écris-le. Puis vérifie chaque lettre.
sheet-look = Regarde
sheet-cover = Cache
sheet-write = Écris
sheet-check = Vérifie
sheet-write-again = Écris-le encore

## Spelling practice

practice-title = Entraînement en orthographe
practice-intro = Apprends à écrire une liste, quelques mots par jour. Chaque mot revient juste avant que tu l’oublies.
practice-intro-pupil = Les mots que tu manques en classe arrivent ici tout seuls.
practice-due = { PLURAL($count) ->
    [one] Tu as { $count } mot à revoir aujourd’hui.
   *[other] Tu as { $count } mots à revoir aujourd’hui.
}
practice-go = S’entraîner
practice-none-due = C’est tout pour aujourd’hui.
practice-come-back = { PLURAL($count) ->
    [one] Reviens demain.
   *[other] Reviens dans { $count } jours.
}
practice-streak = { PLURAL($count) ->
    [one] Ta série : { $count } jour
   *[other] Ta série : { $count } jours
}
practice-withheld = Tu as un test en cours. Ses mots reviendront ici quand tu l’auras fini.
practice-new = Nouveaux
practice-learning = En cours
practice-known = Sus
practice-lists = Tes listes
practice-add = Ajouter ses mots
practice-own-list = Créer une liste avec tes mots
practice-remove-really = La retirer, avec tes progrès
practice-look = Regarde bien ce mot.
practice-cover = Le cacher et l’écrire
practice-write = Maintenant, écris le mot.
practice-look-again = Regarder encore
practice-look-first = Regarde le mot, puis écris-le.
practice-show = Voir le mot
practice-have-a-go = Tu hésites ? Essaie. Ce n’est qu’un entraînement.
practice-comes-again = Tu pourras bientôt réessayer.
practice-now-known = Tu sais ce mot !
practice-break = Bravo ! Tu peux t’arrêter ici.
practice-see-words = Voir tes mots
practice-more = Continuer encore

## A player's scores

review-game = Jeu
review-replay = Rediffusion
review-transcript = Transcription
history-none = Pas encore de score. <a href="{ $link }">Joue maintenant</a>
history-best = <strong>{ $score }</strong> est ton record
history-chart = Tes derniers scores, avec ton record en ligne d’escalier
history-more-bests = Plus de records
history-every-game = Tous les jeux
history-bests-only = Records seulement
history-show = Afficher
history-empty = Pas encore de score ici.
history-subject = Classement, liste ou histoire
history-wave = Vague { $wave }
history-seed = Graine { $seed }
history-best-so-far = Record jusque-là
history-is-best = record
history-when = Quand
history-see = Voir
history-discarded = Abandonnée
history-newest = Les plus récents

## Failures

failure-missing = Il n’y a rien ici
failure-wait = Un instant
failure-fault = Un problème est survenu
failure-refused = Cela n’a pas marché
failure-discard = Abandonner la partie
failure-resend = Renvoyer
failure-typed = Ce que tu as écrit
failure-go-back = Reviens en arrière : ce que tu as écrit y est toujours.
failure-sign-in = Si c’est dans ton compte, <a href="{ $link }">connecte-toi</a>.
failure-home = Retour à l’accueil
error-detail = Cela n’a pas pu se faire. La raison, en anglais : <bdi lang="en">{ $detail }</bdi>
error-not-found = Cela n’existe pas. Vérifie l’adresse.
error-too-soon = { PLURAL($count) ->
    [one] C’est trop d’un coup. Réessaie dans { $count } seconde.
   *[other] C’est trop d’un coup. Réessaie dans { $count } secondes.
}
error-no-answer = Le serveur n’a pas répondu. Réessaie.
error-busy = Le serveur est très occupé. Réessaie dans un instant.
error-fault = Un problème est survenu sur le serveur.
error-unreadable = L’envoi n’est pas arrivé en entier. Recommence.
error-too-large = C’est trop volumineux. Envoies-en moins à la fois.
error-cross-site = Cela a été envoyé depuis la page d’un autre site. Ouvre ce site directement et réessaie.
error-signed-out-kept = Ta session a pris fin. Ce que tu as écrit est gardé, et sera envoyé quand tu te connecteras.
error-signed-out-reload = Ta session a pris fin. Reconnecte-toi dans un autre onglet, puis recharge cette page pour envoyer le formulaire.
error-credentials = Le nom ou le mot de passe est incorrect.
error-name-taken = Ce nom est déjà pris. Choisis-en un autre.
error-name-alike = Ce nom ressemble trop à un nom déjà pris. Ajoute une lettre ou un chiffre.
error-invitation-needed = Il faut une invitation pour s’inscrire ici. Celle-ci est fausse, épuisée ou expirée.
error-sign-ups-closed = Ce site n’accepte pas d’inscriptions. Tu peux jouer en tant qu’invité.
error-admins-upload = Sur ce site, seuls les administrateurs peuvent envoyer un fichier ou ouvrir une salle.
error-members-upload = Sur ce site, il faut un compte pour envoyer un fichier ou ouvrir une salle.
error-suspended = Ce compte est suspendu. Adresse-toi à la personne qui gère le site.
error-site-full = Le site n’a plus de place. Préviens la personne qui le gère. Les parties en cours continuent.
error-guests-total = Avec cela, les invités de ton adresse garderaient plus de { $most } Mo de listes et de salles. Supprimes-en, ou inscris-toi pour avoir ton propre espace.
error-site-full-for-guests = Le site n’a plus de place pour les listes et les salles des invités. Connecte-toi ou inscris-toi, ou préviens la personne qui le gère.
error-name-length = Un nom compte de 1 à { $most } caractères, sans caractère de contrôle.
error-name-signs = Un nom commence par une lettre ou un chiffre, et peut aussi contenir des espaces et _ - . '
error-name-reserved = Ces noms sont réservés aux invités. Choisis-en un autre.
error-password-length = Un mot de passe compte de { $least } à { $most } caractères.
error-password-common = Ce mot de passe est trop courant. Quelques mots sans rapport entre eux en font un bon.
error-nickname = Un pseudo compte de 1 à { $most } caractères, sans caractère de contrôle.
error-letter = Propose une seule lettre. Les chiffres et la ponctuation sont déjà affichés.
error-phrase = L’expression proposée doit contenir au moins une lettre, et aucune ne dépasse { $most } caractères.
error-challenge = Cette expression ne peut pas être jouée. Il lui faut au moins une lettre, et au plus { $most } caractères.
error-one-try = Tu as déjà utilisé ton seul essai.
error-one-try-kept = Tu n’as qu’un essai : cette partie ne peut pas être abandonnée.
error-game-over = Cette partie est terminée et reste dans ton historique.
error-games-kept = Tu peux garder { $most } parties. Termines-en ou abandonnes-en une pour faire de la place.
error-damaged = Ceci est endommagé, ou vient d’une version plus récente de Parlour, et ne peut pas être ouvert.
error-no-room = Aucune salle n’a ce code. Vérifie-le et réessaie.
error-wrong-codes = Il y a eu trop de codes erronés. Utilise le lien ou le code QR de ton professeur, ou réessaie dans quelques secondes.
error-not-host = Seule la personne qui a ouvert la salle peut faire cela.
error-not-seated = Tu n’as pas de place dans cette salle. Rejoins-la d’abord.
error-no-seat = Cet élève n’est pas dans cette salle.
error-nickname-taken = Quelqu’un a déjà ce pseudo. Choisis-en un autre ou, si c’est le tien, demande à ton professeur de te rendre ta place.
error-nickname-alike = À l’écran, cela ressemble trop à « { $name } », qui est déjà là. Ajoute l’initiale de ton nom de famille.
error-nickname-in-use = Un autre élève a déjà ce pseudo.
error-nickname-barred = Ton professeur a retiré ce pseudo de cette salle. Choisis-en un autre.
error-nobody-chosen = Choisis qui retirer.
error-already-seated = Tu as déjà une place ici, sous un autre pseudo.
error-room-locked = Cette salle est verrouillée. Demande à ton professeur de te laisser entrer.
error-room-full = Cette salle est pleine : elle a { $most } places.
error-room-ended = Cette salle est terminée.
error-no-round = Aucune manche n’est en cours.
error-round-open = Cette manche est encore en cours. Termine-la d’abord.
error-none-left = Il ne te reste aucune expression.
error-homework-first = Termine le devoir avant de t’entraîner.
error-no-votes = Personne n’a encore voté.
error-wrong-style = Ce n’est pas possible dans ce type de salle.
error-stale-turn = Le tableau a changé. Actualise la salle.
error-challenge-room = Un défi ne donne qu’un essai à chacun : seule la personne qui l’a créé peut le jouer en classe.
error-closing-time = L’heure de clôture doit être à venir, et dans moins d’un an.
error-range = Il faut un nombre de { $least } à { $most }.
error-number = Il faut un nombre entier.
error-time = Il faut une date et une heure.
error-title = Un titre a de 1 à { $most } caractères, sans caractère de contrôle.
error-seat-code = Ce code ne va pas avec ce pseudo. Vérifie les deux, ou demande à ton professeur de te rendre ta place.
error-nickname-taken-give-code = Quelqu’un a déjà ce pseudo ici. Choisis-en un autre ou, si c’est le tien, donne aussi ton code à toi.
error-card = Cette carte ne marche pas. Vérifie chaque lettre, ou demande une nouvelle carte à ton professeur.
error-card-archived = La classe de cette carte est terminée. Demande à ton professeur.
error-not-for-pupils = Seul ton professeur peut faire cela.
error-class-only = Cette salle est réservée à une classe, et n’est pas pour toi.
error-class-game = Les élèves ne peuvent voler ensemble que dans leur classe.
error-not-open = Ce n’est pas encore ouvert.
error-no-class = Aucune classe n’a ce code en ce moment. Vérifie-le et réessaie.
error-class-full = Trop de monde attend pour entrer dans cette classe. Dis-le à ton professeur.
error-answer = Écris d’abord le mot.
error-test-too-long = C’est trop de texte pour un seul test. Choisissez moins de mots, ou des mots plus courts.
error-no-clues = Ces mots n’ont pas d’indice : { $words }. Donnez-leur un indice, ou choisissez ci-dessous ce qu’il faut en faire.
error-practice-full = Tu peux t’entraîner sur { $lists } listes au plus, et { $words } mots en tout. Retires-en une, ou ajoutes-en une plus courte.
