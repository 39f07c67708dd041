### Spanish. Model-made from en.ftl.

language-name = Español
language-direction = ltr
time-format = %-d/%-m/%Y, %H:%M %Z

## Every page

skip = Saltar al contenido
menu = Sitio
menu-scores = Puntos
menu-boards = Clasificación
menu-admin = Administración
menu-classes = Clases
sign-in = Entrar
sign-up = Registrarse
language = Idioma
api-link = Jugar con la API
manual-link = Manual (en inglés)
manual-classroom-link = Cómo dar una clase o poner deberes (en inglés)
privacy-link = Qué se guarda
report-title = Denunciar
report-reason = ¿Qué problema tiene? Puedes dejarlo en blanco.
report-private = Quien administra este sitio verá tu denuncia, pero no quién la envió.
report-send = Enviar la denuncia
play = Jugar
start = Empezar
copy = Copiar
copied = Copiado
newer = Más recientes
older = Anteriores
nickname = Apodo
your-nickname = Tu apodo
playing-as = Juegas como <strong><bdi>{ $name }</bdi></strong>.
not-you = ¿No eres tú?
best-new = ¡Nuevo récord en <bdi>{ $title }</bdi>!
best-so-far = Tu récord en <bdi>{ $title }</bdi> es { $score }.
phrase-count = { PLURAL($count) ->
    [one] { $count } frase
   *[other] { $count } frases
}
points = { PLURAL($count) ->
    [one] { $count } punto
   *[other] { $count } puntos
}
seconds = { PLURAL($count) ->
    [one] { $count } segundo
   *[other] { $count } segundos
}
notice-saved = Guardado.
notice-reported = Gracias. Tu denuncia se ha enviado.
notice-deleted = Eliminado.
notice-discarded = Se ha descartado la partida. Sus puntuaciones se conservan.
notice-password-changed = Se ha cambiado tu contraseña y se han cerrado tus otras sesiones.
notice-taken-over = Las partidas, puntuaciones y listas del invitado ya son tuyas.
notice-token-made = Se ha creado el token.
notice-token-revoked = El token ya no funciona.
notice-seat-released = Ya puede unirse desde otro dispositivo, con el mismo código y el mismo apodo.
notice-vote-late = Los votos ya se habían contado. Así está ahora el tablero.
notice-assigned = Ya está asignado.
notice-handed-in = Está guardada y entregada.
notice-another-try = Ya puede empezar de nuevo.
notice-stays-signed-in = Tu sesión seguirá abierta en este dispositivo.

## The front page

home-title = Juegos, y un lugar para tus puntuaciones
home-greeting = Entra y juega.
home-hello = ¡Hola, <bdi>{ $name }</bdi>!
home-for-pupils = Tengo una tarjeta de clase
home-for-teachers = Soy docente
home-no-account = No necesitas cuenta.
home-sign-up-later = Si te registras más tarde, conservas tus partidas y puntuaciones.
home-bests = Tus récords
home-best-at = Récord en <bdi>{ $title }</bdi>
home-carry-on = Continuar
home-all-unfinished = Todas tus partidas sin terminar
hangman-title = Ahorcado
hangman-blurb = Adivina la frase con menos de siete fallos. Juega con las nuestras, con la del día o con tu propia lista, en cualquier alfabeto.
hangman-invitation = Listas y reglas
invaders-title = Invasión espacial
invaders-menu = Invasión
invaders-blurb = Diez oleadas, tres naves y una nave nodriza muy enfadada. Vuela a solas o con alguien más.
invaders-invitation = Elige una nave
fiction-title = Relatos
fiction-blurb = Escribe en inglés lo que quieres hacer y el relato responde. El reloj del pueblo se ha parado, y el pueblo también.
fiction-invitation = Todos los relatos
unfinished-title = Partidas sin terminar
unfinished-none = Aquí no hay ninguna. <a href="{ $link }">Empieza una</a>.
unfinished-damaged = Esta partida está dañada y no se puede abrir.
unfinished-discard = Descartar
unfinished-discard-really = Descartarla para siempre
unfinished-scores-stay = Sus puntuaciones se conservan.
unfinished-one-try = Un solo intento

## Signing in, and sharing a browser

signing-name = Nombre
signing-password = Contraseña
signing-new-password = Contraseña, de { $least } caracteres o más
signing-shared = Es un equipo compartido: cerrar mi sesión al cerrar el navegador
signing-have-account = Ya tengo cuenta
signing-new-here = Es mi primera vez
signing-forgotten = ¿Has olvidado tu contraseña? Quien administra este sitio puede restablecerla.
signing-invitation = Código de invitación
signing-comes-with-you = Lo que <strong><bdi>{ $name }</bdi></strong> tiene en este navegador se va contigo:
signing-not-mine = No es mío: dejarlo aquí
signing-will-ask = Después te preguntaremos si son tuyas las partidas de <bdi>{ $name }</bdi>, el invitado de este navegador.
holdings-games = { PLURAL($count) ->
    [one] { $count } partida, con sus puntuaciones
   *[other] { $count } partidas, con sus puntuaciones
}
holdings-list = la lista «<bdi>{ $title }</bdi>», con sus resultados
holdings-room = la sala «<bdi>{ $title }</bdi>», con sus resultados
holdings-seat = un sitio en «<bdi>{ $title }</bdi>»
leaving-title = Ceder el turno a otra persona
leaving-guest = <strong><bdi>{ $name }</bdi></strong> ha jugado en este navegador sin cuenta. Al empezar de cero, ese acceso se pierde para siempre.
leaving-loses = También se pierde:
leaving-member = <strong><bdi>{ $name }</bdi></strong> tiene la sesión abierta en este navegador. Al empezar de cero se cierra, y no pierde nada.
leaving-results-stay = Las rondas jugadas con la lista de un profesor siguen en sus resultados.
leaving-seat-back = Las notas de una sala también se conservan, y el profesor puede devolverte el sitio.
leaving-sign-up = Si eres <bdi>{ $name }</bdi>, <a href="{ $link }">regístrate antes</a> para conservarlo todo.
leaving-as-guest = Salir y empezar de cero
leaving-as-member = Cerrar sesión y empezar de cero
leaving-stay = Seguir como <bdi>{ $name }</bdi>
take-over-title = ¿Es tuyo todo esto?
take-over-intro = Has iniciado sesión. Antes usó este navegador un invitado llamado <strong><bdi>{ $name }</bdi></strong>, que tiene:
take-over-advice = Si es de otra persona, déjalo. Volverá a estar aquí cuando cierres sesión.
take-over-yes = Sí, llevarlo a mi cuenta
take-over-no = No, dejarlo
who-title = ¿Quién juega?
who-are-you = ¿Eres <bdi>{ $name }</bdi>?
who-new = No: empezar de cero como <bdi>{ $name }</bdi>
who-renamed = Sí: llámame <bdi>{ $name }</bdi> a partir de ahora
who-renamed-here = Sí: llámame <bdi>{ $name }</bdi> en esta sala
who-carry-on = Sí: continuar como <bdi>{ $name }</bdi>
who-somebody-else = Si no, escribe tu propio apodo

## Hangman

rules = Adivina la frase letra a letra. Una letra da <strong>{ $points } puntos</strong> por cada hueco que descubre. Un intento que no descubre nada es un fallo y <strong>resta { $cost }</strong>. La ronda se pierde con { $misses } fallos. Las pistas son gratis.
welcome-title = El juego del ahorcado
welcome-pick = Elige una lista
welcome-daily = La frase del día
welcome-daily-rule = La misma para todo el mundo, y un intento al día.
welcome-streak = Tu racha es de <strong>{ $streak }</strong>.
welcome-daily-result = Ver el resultado de hoy
welcome-daily-play = Jugar la frase de hoy
welcome-class = En clase
welcome-class-intro = Cualquier lista sirve para una carrera, una votación o una tarea. La clase solo necesita un código.
welcome-own = Tus propias palabras
welcome-own-intro = Pega una lista o sube un archivo, comparte el enlace con una clase y mira cómo le ha ido a cada cual.
welcome-add-list = Añadir una lista
welcome-challenge = Reta a alguien
welcome-your-phrase = Tu frase
welcome-hint = Una pista, si quieres
welcome-any-language = Detectarlo
welcome-get-link = Obtener el enlace
figure-choice = Los fallos dibujan
figure-gallows = la horca
figure-snowman = un muñeco de nieve
invitation-seen-by = Quien te envió este enlace lo verá junto a tus puntuaciones.
invitation-yours = ¿Es tuya esta lista? <a href="{ $link }">Entra</a> para ver sus resultados.
tally-round = Ronda
tally-misses = Fallos
tally-score = Puntos
tally-best = Mejor ronda
slate-blank = hueco
slate-space = espacio
slate-nothing-drawn = Aún no hay nada dibujado
slate-drawn = Dibujado hasta ahora: { $parts }
slate-part = { $part ->
   *[head] cabeza
    [torso] tronco
    [left-arm] brazo izquierdo
    [right-arm] brazo derecho
    [waist] cintura
    [left-leg] pierna izquierda
    [right-leg] pierna derecha
    [base] base
    [body] cuerpo
    [face] cara
    [hat] sombrero
}
keys = Letras
key-found = { $letter }, acierto
key-missed = { $letter }, fallo
whole-phrase = La frase entera
solve = Resolver
hint = Pista
hint-spoken = Pista: { $hint }
verdict-found = { PLURAL($count) ->
    [one] La <bdi>{ $letter }</bdi> aparece una vez: +{ $points }.
   *[other] La <bdi>{ $letter }</bdi> aparece { $count } veces: +{ $points }.
}
verdict-absent = La <bdi>{ $letter }</bdi> no está: -{ $cost }.
verdict-repeated = Ya habías probado la <bdi>{ $letter }</bdi>: -{ $cost }.
verdict-showing = La <bdi>{ $letter }</bdi> está, y ya se veía.
verdict-right = Sí, esa es: +{ $points }.
verdict-wrong = No, no es esa: -{ $cost }.
game-daily = Frase del día
game-guess = Prueba una letra.
game-won = ¡Has ganado!
game-lost = Ese era tu último fallo.
game-answer = Era «<bdi>{ $phrase }</bdi>». Puntos de la ronda: { $score }.
game-again-question = ¿Otra vez?
game-thanks = ¡Gracias por jugar!
game-best = Puntos de tu mejor ronda: { $score }.
game-no-score = No has terminado ninguna ronda, así que no hay puntuación.
game-again = Jugar otra vez
game-stop = Parar
game-share = Tu resultado no revela nada
game-streak = Racha: <strong>{ $streak }</strong>. La próxima frase llega a medianoche ({ $zone }).
game-more = Más ahorcado
game-scores = Tus puntuaciones

## Opening a room, and joining one

play-with-class = Jugar en clase
style-race = Carrera
style-together = En grupo
style-homework = Tarea
setup-style = Cómo jugar
setup-race = Todos tienen la misma frase, cada cual en su tablero.
setup-together = Un solo tablero en el proyector. La clase vota cada letra.
setup-homework = Cada estudiante recorre la lista a su ritmo, con un intento por frase.
setup-rounds = Rondas
setup-clock = Tiempo por ronda o votación
setup-no-clock = Sin reloj
setup-teams = Equipos
setup-no-teams = Sin equipos
setup-phrases = Frases
setup-closes = Hora de cierre
setup-open = Abrir la sala
setup-title = Título
setup-one-off = Una sala con código, para cualquiera
setup-for-class = Asignar «<bdi>{ $title }</bdi>» a tu clase
setup-make-class = ¿Tienes el mismo grupo cada semana? <a href="{ $link }">Crea una clase</a>, con tarjetas y un solo registro de notas.
join-title = Unirse con un código
join-another = Unirse a otra clase
join-code = El código de la pantalla de tu profe
join-seen-by = Lo verán tu profe y tu clase.
join-started-elsewhere = Ya empecé en otro dispositivo
join-seat-code = Escribe el mismo apodo y tu propio código
join-seat-gone = Ya no tienes sitio aquí. Tu profe lo ha quitado o lo ha pasado a otro dispositivo.
join-yours = ¿Es tuya esta sala? <a href="{ $link }">Entra</a>.
join = Unirse

## In a room

team = Equipo { $number }
clock = Segundos restantes
seconds-left = { PLURAL($count) ->
    [one] Queda { $count } segundo
   *[other] Quedan { $count } segundos
}
room-refresh = Actualizar
room-offline = Se ha perdido la conexión. Reintentando…
room-locked = Bloqueada
room-ended = Terminada
round-of = Ronda { $number } de { $total }
it-was = Era «<bdi>{ $phrase }</bdi>».
class-found-it = ¡La clase la ha adivinado!
class-missed-it = Esta se nos ha escapado.
lesson-over = Se acabó
vote = Votar
pupil-in = ¡Ya estás dentro!
pupil-race = Todos tienen la misma frase. Adivínala en tu tablero.
pupil-together = La clase comparte un tablero. Vota una letra: se juega la más votada.
pupil-homework = { PLURAL($count) ->
    [one] Tienes { $count } frase y un solo intento. Puedes parar y volver después.
   *[other] Tienes { $count } frases y un intento para cada una. Puedes parar y volver después.
}
pupil-waiting = Esperando a que tu profe empiece.
pupil-vote = Vota una letra.
pupil-voted = Has votado <strong><bdi>{ $vote }</bdi></strong>. Aún puedes cambiarlo.
pupil-found-it = ¡La has adivinado!
pupil-out = Ese era tu último fallo. Verás la frase cuando acabe la ronda.
pupil-wait-others = No digas nada mientras terminan los demás.
pupil-look-up = Mira la pantalla grande.
pupil-place = Tu puesto: { $place }
pupil-seat-code = Para seguir en otro dispositivo, apunta tu propio código:
homework-closes = Abierta hasta el
homework-next = Siguiente frase
homework-done = Has terminado la tarea
homework-closed = Esta tarea se ha cerrado
homework-found = Has adivinado { $found } de { $total }.
homework-practise = Practica las que fallaste
homework-no-marks = Esto es práctica. Tu nota no cambia.

## The host's screen

lobby-go-to = Entra en
lobby-give-code = y escribe este código
lobby-use-card = con tu tarjeta, y entra en la clase
lobby-not-here = Aún no están:
lobby-qr = Un código QR que abre esta sala
lobby-count = { PLURAL($count) ->
    [one] { $count } estudiante
   *[other] { $count } estudiantes
}
reach-this-machine = <strong>Otros dispositivos no pueden llegar a esta dirección.</strong> Detén Parlour, vuelve a iniciarlo con <code>--listen 0.0.0.0:{ $port }</code> y recarga esta página. La sala seguirá aquí. Detrás de un proxy, usa <code>--public-url</code>.
reach-guessed = Esta es la dirección de este equipo en su red. La clase debe estar en la misma red, y el cortafuegos debe dejarla entrar. Si no es correcta, inicia Parlour con <code>--public-url</code>.
reach-not-from-home = <strong>Desde casa no se puede llegar a este sitio.</strong> Su dirección solo funciona aquí, así que habrá que hacer la tarea en el centro. <a href="{ $link }">Cómo ponerlo a su alcance</a>
homework-done-count = Han terminado: { $done }
finders-count = Aciertos: { $done } de { $total }
votes-count = Votos: { $done } de { $total }
race-progress = Cuánto ha descubierto cada estudiante, sin nombres
standings = Clasificación
level-with-them = { PLURAL($count) ->
    [one] y { $count } persona más con los mismos puntos
   *[other] y { $count } personas más con los mismos puntos
}
podium-title = ¡Bien jugado!
lock = Bloquear la sala
unlock = Desbloquear la sala
lesson-end = Terminar la clase
homework-close = Cerrarla ahora
end-for-good = Sí, terminar para todos
count-votes = Contar los votos
end-round = Terminar la ronda
next-round = Siguiente ronda
to-podium = Ir al podio

## The host's other pages

rooms-title = Tus salas
rooms-kept = Una sala y sus resultados se conservan { $days } días después de terminar.
back-to-room = Volver a la sala
nobody-yet = Aún no se ha unido nadie.
roster-title = Estudiantes
roster-link = Con este enlace, los alumnos no necesitan el código
roster-intro = Si alguien cambia de dispositivo, devuélvele su sitio. Después se une con el mismo apodo y sigue donde estaba.
roster-rename = Cambiar el apodo
roster-release = Devolver el sitio
roster-released = Esperando otro dispositivo
roster-keep = Dejar de esperar
roster-remove = Quitar
roster-remove-really = Quitar, con sus notas
roster-remove-many = Quitar a varios alumnos
roster-remove-note = Se borran sus notas y sus votos, y nadie podrá volver a entrar con sus apodos.
roster-remove-after = Todos los que entraron después de
roster-latecomers = { $name } (entraron después: { $later })
roster-lock-too = Bloquear también la sala
roster-remove-latecomers = Quitarlos a todos
roster-tick = O marca alumnos en la lista de abajo.
roster-remove-ticked = Quitar a los marcados
results-title = Resultados
results-guest = No tienes cuenta, así que solo este navegador puede ver estos resultados. Una vez terminada la sala, se borran tras { $days } días sin visitas. <a href="{ $link }">Regístrate</a> para conservarlos.
results-most-missed = Las más falladas
results-none-missed = No se ha fallado ninguna frase.
results-missed-by = fallada por { $missed } de { $total }
results-make-list = Crear una lista con las palabras falladas
results-list-name = Palabras falladas: { $title }
results-everyone = Toda la clase
results-csv = Descargar en CSV
results-move-deadline = Cambiar la hora de cierre
results-reopen = Volver a abrirla
results-save-deadline = Dejarla abierta hasta entonces
results-same-browser = Mismo navegador que <bdi>{ $names }</bdi>
mark-won = Adivinada
mark-lost = Perdida
mark-stopped = Sin terminar
mark-open = En juego
mark-none = Vacío: ningún intento
room-delete = Eliminar esta sala
room-delete-really = Eliminarla, con sus resultados

## Pupils, their cards and their class

card-title = Usa tu tarjeta
card-secret = Escribe las letras y los números de tu tarjeta
card-own-question = ¿Este dispositivo es tuyo?
card-own-device = Solo yo uso este dispositivo: mantener mi sesión
card-go = Entrar
card-lost = ¿Has perdido tu tarjeta? Tu profe puede hacerte otra.
card-change-pupil = Cambiar
cards-title = Tarjetas
cards-print-now = Imprímelas ahora, en A4 o carta, y recorta por las líneas. El sitio no guarda copia, así que esta página solo dura una hora, o hasta que cierres sesión. Para imprimirlas en otro idioma, elígelo al pie de la página.
cards-gone = Las tarjetas solo se muestran justo después de crearlas. Crea otras desde la lista de estudiantes.
cards-this-machine = <strong>Otros dispositivos no pueden llegar a la dirección de estas tarjetas.</strong> Antes de imprimir, reinicia Parlour con <code>--listen 0.0.0.0:{ $port }</code> y recarga esta página.
cards-print = Imprimir las tarjetas
cards-how = Escanea el cuadro, o escribe el código de abajo en
cards-qr = Un cuadro para escanear, que inicia su sesión
cards-keep-safe = Esta tarjeta es solo para ti. Guárdala bien.
enrol-title = Apuntarte a una clase
enrol-code = El código de la clase, que te da tu profe
enrol-name = Tu nombre, como lo conoce tu profe
enrol-ask = Pedir entrar
enrol-waiting = <bdi>{ $name }</bdi>, has pedido entrar en <bdi>{ $class }</bdi>. Tu profe te dejará entrar y te dará una tarjeta.
assign-words = Asignar una tarea o una clase
class-yours = Tus clases
class-to-do = Por hacer
class-nothing-to-do = No tienes tareas pendientes.
class-live-lesson = Clase en directo
class-opens = Se abre el
class-closed = Cerrada el
class-done-of = Terminadas: { $done } de { $total }
class-finished = Tu trabajo terminado
class-none-finished = Aún no hay nada.
class-mark = { $mark } de { $total }
class-not-done = Sin hacer
class-handed-in = Entregado
class-boards = Clasificación de la clase
class-today = Hoy
class-week = Esta semana
class-ever = Desde siempre
account-pupil-data = Tu profe puede cambiar tu nombre, darte otra tarjeta o borrar todo lo tuyo. <a href="{ $link }">Lee qué se guarda</a>, en inglés.
account-export = Descargar todo lo tuyo
tokens-title = Tokens para tus programas
tokens-intro = Con un token, un programa tuyo puede jugar en tu nombre. <a href="{ $link }">El manual</a> explica cómo.
tokens-name = Para qué es
tokens-make = Crear un token
tokens-revoke = Revocar
tokens-new = Tu nuevo token. No se volverá a mostrar

## Spelling tests, and their sheets

style-spelling-race = Dictado en clase
style-spelling-homework = Prueba de ortografía en casa
setup-spelling-race = Tu pantalla dice cada palabra, o la lees tú. Cada alumno la escribe una vez.
setup-spelling-homework = Cada alumno recibe la pista de una palabra y la escribe una vez.
setup-capitals = Las mayúsculas cuentan
setup-unclued = Si algunas palabras no tienen pista
setup-unclued-tell = Dime cuáles son
setup-unclued-leave-out = Quitarlas de la prueba
setup-unclued-speak = Que las diga el navegador del alumno. Un alumno podría entonces encontrar la palabra en la página.
assign-test = Poner una prueba de ortografía
assign-contest = Convocar un concurso de bots
assign-story = Encargar una historia
spell-title = Prueba de ortografía
spell-word-count = { PLURAL($count) ->
    [one] Hay { $count } palabra.
   *[other] Hay { $count } palabras.
}
spell-rules = Tienes un intento para cada una, así que revísala antes de enviarla.
spell-capitals-count = Las mayúsculas cuentan.
spell-practise-first = Practicar antes las palabras
spell-word = Palabra
spell-word-number = Palabra { $number }
spell-clue = Pista:
spell-from-clue = Lee la pista. Escribe la palabra.
spell-listen = Escucha. Escribe la palabra.
spell-hear = Oír la palabra
spell-your-answer = Tu respuesta
spell-accents = Letras especiales
spell-capitals = Mayúsculas
spell-copy-accents = Letras para copiar:
spell-send = Listo
spell-handed-in = Tu respuesta está enviada. Espera a los demás.
spell-right = ¡Está bien!
spell-wrong = No es así. Mira qué cambia.
spell-not-answered = No has respondido a esta.
spell-you-wrote = Has escrito
spell-the-word = La palabra es
spell-next = Siguiente palabra
spell-over = La prueba ha terminado
spell-result = Aciertos: { $right } de { $total }
spell-to-learn = Palabras por aprender
spell-no-voice-at-home = Esta palabra hay que oírla, y este dispositivo no puede decirla. Sigue con la prueba en otro dispositivo, o díselo a tu profe.
spell-no-voice-in-class = Este navegador no tiene voz para el idioma de la lista. Lee las palabras de tu hoja.
spell-speak-each = Decir cada palabra
spell-say-again = Repetir
spell-answered-count = Han respondido: { $done } de { $total }
spell-right-count = Aciertos: { $done } de { $total }
spell-misspellings = Errores frecuentes
spell-finish = Terminar la prueba
spell-marks-on-screens = Tu nota está en tu pantalla.
mark-right = Bien
mark-wrong = Mal
mark-no-answer = Sin respuesta
results-spoken = En esta prueba, el navegador de cada alumno decía estas palabras, que se podían encontrar en la página: <bdi>{ $words }</bdi>
results-other-spellings = Otras formas de escribirlas
results-accept-note = Si aceptas una forma, todos los que la escribieron reciben el punto.
results-accept = Aceptar
results-unaccept = Deshacer
sheet-to-read = Hoja para dictar
sheet-show-words = Mostrar las palabras en esta pantalla
sheet-to-take-home = Hoja para casa
sheet-print = Imprimir
sheet-first-words = La hoja tiene las primeras { $most } palabras de la lista.
sheet-how = Mira una palabra y dila. Tápala y escríbela. Después comprueba cada letra.
sheet-look = Mira
sheet-cover = Tapa
sheet-write = Escribe
sheet-check = Revisa
sheet-write-again = Escríbela otra vez

## Spelling practice

practice-title = Práctica de ortografía
practice-intro = Aprende a escribir una lista, unas pocas palabras al día. Cada palabra vuelve justo antes de que se te olvide.
practice-intro-pupil = Las palabras que falles en clase vienen aquí solas.
practice-due = { PLURAL($count) ->
    [one] Hoy tienes { $count } palabra para practicar.
   *[other] Hoy tienes { $count } palabras para practicar.
}
practice-go = Practicar
practice-none-due = Eso es todo por hoy.
practice-come-back = { PLURAL($count) ->
    [one] Vuelve mañana.
   *[other] Vuelve dentro de { $count } días.
}
practice-streak = { PLURAL($count) ->
    [one] Tu racha: { $count } día
   *[other] Tu racha: { $count } días
}
practice-withheld = Tienes una prueba a medias. Sus palabras volverán aquí cuando la termines.
practice-new = Nuevas
practice-learning = Aprendiendo
practice-known = Aprendidas
practice-lists = Tus listas
practice-add = Añadir sus palabras
practice-own-list = Crear una lista con tus palabras
practice-remove-really = Quitarla, con tu progreso
practice-look = Mira bien esta palabra.
practice-cover = Taparla y escribirla
practice-write = Ahora escribe la palabra.
practice-look-again = Mirar otra vez
practice-look-first = Mira la palabra y luego escríbela.
practice-show = Ver la palabra
practice-have-a-go = ¿Tienes dudas? Inténtalo. Es solo práctica.
practice-comes-again = Pronto podrás intentarlo otra vez.
practice-now-known = ¡Te sabes esta palabra!
practice-break = ¡Muy bien! Puedes parar aquí.
practice-see-words = Ver tus palabras
practice-more = Practicar más

## A player's scores

review-game = Juego
review-replay = Repetición
review-transcript = Transcripción
history-none = Aún no hay puntos. <a href="{ $link }">Juega ahora</a>
history-best = <strong>{ $score }</strong> es tu mejor marca
history-chart = Tus últimas puntuaciones, con tu mejor marca como una línea escalonada
history-more-bests = Más marcas tuyas
history-every-game = Todos los juegos
history-bests-only = Solo las mejores
history-show = Mostrar
history-empty = Aquí aún no hay puntos.
history-subject = Tabla, lista o historia
history-wave = Oleada { $wave }
history-seed = Semilla { $seed }
history-best-so-far = Mejor hasta entonces
history-is-best = mejor
history-when = Cuándo
history-see = Ver
history-discarded = Descartada
history-newest = Las más recientes

## Failures

failure-missing = Aquí no hay nada
failure-wait = Un momento
failure-fault = Algo ha ido mal
failure-refused = No ha funcionado
failure-discard = Descartar la partida
failure-resend = Enviarlo de nuevo
failure-typed = Lo que escribiste
failure-go-back = Vuelve atrás: lo que escribiste sigue ahí.
failure-sign-in = Si está en tu cuenta, <a href="{ $link }">entra</a>.
failure-home = Volver al inicio
error-detail = No se ha podido hacer. El motivo, en inglés: <bdi lang="en">{ $detail }</bdi>
error-not-found = Eso no existe. Revisa la dirección.
error-too-soon = { PLURAL($count) ->
    [one] Demasiado de golpe. Vuelve a intentarlo en { $count } segundo.
   *[other] Demasiado de golpe. Vuelve a intentarlo en { $count } segundos.
}
error-no-answer = El servidor no ha respondido. Vuelve a intentarlo.
error-busy = El servidor está muy ocupado. Vuelve a intentarlo en un momento.
error-fault = Algo ha fallado en el servidor.
error-unreadable = No ha llegado completo. Envíalo de nuevo.
error-too-large = Es demasiado grande. Envía menos cada vez.
error-cross-site = Eso se envió desde la página de otro sitio. Abre este sitio directamente y vuelve a intentarlo.
error-signed-out-kept = Tu sesión ha terminado. Lo que escribiste se conserva y se enviará cuando entres.
error-signed-out-reload = Tu sesión ha terminado. Entra de nuevo en otra pestaña y recarga esta página para enviar el formulario.
error-credentials = El nombre o la contraseña no son correctos.
error-name-taken = Ese nombre ya está en uso. Elige otro.
error-name-alike = Ese nombre se parece demasiado a uno que ya está en uso. Añádele una letra o un número.
error-invitation-needed = Necesitas una invitación para registrarte aquí. Esta no es válida, se ha agotado o ha caducado.
error-sign-ups-closed = Este sitio no admite registros. Puedes jugar como invitado.
error-admins-upload = En este sitio, solo quien lo administra puede subir archivos o abrir una sala.
error-members-upload = En este sitio necesitas una cuenta para subir archivos o abrir una sala.
error-suspended = Esta cuenta está suspendida. Pregunta a quien administra el sitio.
error-site-full = El sitio no tiene espacio para nada nuevo. Avisa a quien lo administra. Las partidas en curso continúan.
error-guests-total = Con esto, los invitados de tu dirección guardarían más de { $most } MB de listas y salas. Borra algunas o regístrate para tener tu propio espacio.
error-site-full-for-guests = El sitio no tiene espacio para más listas y salas de invitados. Inicia sesión o regístrate, o avisa a quien lo administra.
error-name-length = Un nombre debe tener entre 1 y { $most } caracteres, y ninguno de control.
error-name-signs = Un nombre empieza por una letra o una cifra, y puede llevar también espacios y _ - . '
error-name-reserved = Esos nombres se reservan para los invitados. Elige otro.
error-password-length = Una contraseña debe tener entre { $least } y { $most } caracteres.
error-password-common = Esa contraseña es demasiado común. Unas cuantas palabras sin relación forman una buena.
error-nickname = Un apodo debe tener entre 1 y { $most } caracteres, y ninguno de control.
error-letter = Prueba una sola letra. Las cifras y los signos ya se ven.
error-phrase = La frase entera debe llevar al menos una letra, y ninguna tiene más de { $most } caracteres.
error-challenge = No se puede jugar con esa frase. Debe llevar al menos una letra y { $most } caracteres como máximo.
error-one-try = Ya has usado tu único intento.
error-one-try-kept = Solo tienes un intento, así que no se puede descartar.
error-game-over = Esta partida ha terminado y se queda en tu historial.
error-games-kept = Puedes guardar { $most } partidas. Termina o descarta una para hacer sitio.
error-damaged = Esto está dañado, o lo guardó una versión posterior de Parlour, y no se puede abrir.
error-no-room = Ninguna sala tiene ese código. Revísalo y vuelve a intentarlo.
error-wrong-codes = Ha habido demasiados códigos incorrectos. Usa el enlace o el código QR de tu profe, o inténtalo de nuevo en unos segundos.
error-not-host = Solo puede hacerlo quien abrió la sala.
error-not-seated = No tienes sitio en esta sala. Únete primero.
error-no-seat = Esa persona no está en esta sala.
error-nickname-taken = Alguien ya tiene ese apodo. Elige otro o, si es el tuyo, pide a tu profe que te devuelva el sitio.
error-nickname-alike = En pantalla se parece demasiado a «{ $name }», que ya está aquí. Añade la inicial de tu apellido.
error-nickname-in-use = Otra persona ya tiene ese apodo.
error-nickname-barred = Tu profe ha retirado ese apodo de esta sala. Elige otro.
error-nobody-chosen = Elige a quién quitar.
error-already-seated = Ya tienes un sitio aquí, con otro apodo.
error-room-locked = Esta sala está bloqueada. Pide a tu profe que te deje entrar.
error-room-full = Esta sala está llena: tiene { $most } sitios.
error-room-ended = Esta sala ha terminado.
error-no-round = Ahora no hay ninguna ronda en juego.
error-round-open = Esta ronda sigue en juego. Termínala primero.
error-none-left = No te queda ninguna frase.
error-homework-first = Termina la tarea antes de practicar.
error-no-votes = Aún no ha votado nadie.
error-wrong-style = Eso no se puede hacer en este tipo de sala.
error-stale-turn = El tablero ha cambiado. Actualiza la sala.
error-challenge-room = Un reto da un solo intento a cada persona, así que solo quien lo creó puede jugarlo en clase.
error-closing-time = Indica una hora de cierre futura, dentro de un año como máximo.
error-range = Indica un número entre { $least } y { $most }.
error-number = Indica un número entero.
error-time = Indica una fecha y una hora.
error-title = Un título necesita de 1 a { $most } caracteres, y ninguno de control.
error-seat-code = Ese código no corresponde a ese apodo. Revisa los dos, o pide a tu profe que te devuelva tu sitio.
error-nickname-taken-give-code = Alguien de aquí ya tiene ese apodo. Elige otro o, si es el tuyo, escribe también tu propio código.
error-card = Esa tarjeta no funciona. Revisa cada letra, o pide a tu profe una tarjeta nueva.
error-card-archived = La clase de esta tarjeta ha terminado. Pregunta a tu profe.
error-not-for-pupils = Eso solo puede hacerlo tu profe.
error-class-only = Esta sala es para una clase, y no se te ha asignado.
error-class-game = En clase solo se puede volar con alguien del mismo grupo.
error-not-open = Esto aún no se ha abierto.
error-no-class = Ninguna clase tiene ese código ahora. Revísalo y vuelve a intentarlo.
error-class-full = Hay demasiada gente esperando para entrar en esta clase. Díselo a tu profe.
error-answer = Escribe primero la palabra.
error-test-too-long = Es demasiado texto para una prueba. Elige menos palabras, o más cortas.
error-no-clues = Estas palabras no tienen pista: { $words }. Ponles una, o elige abajo qué hacer con ellas.
error-practice-full = Puedes practicar hasta { $lists } listas, con { $words } palabras en total. Quita una, o añade otra más corta.
