### Arabic. Model-made from en.ftl. A number that may have a sign is isolated, so that the sign stays on its left.

language-name = العربية
language-direction = rtl
time-format = %Y-%m-%d %H:%M %Z

## Every page

skip = انتقل إلى المحتوى
menu = الموقع
menu-scores = النقاط
menu-boards = المتصدّرون
menu-admin = الإدارة
menu-classes = الصفوف
sign-in = دخول
sign-up = حساب جديد
language = اللغة
api-link = العب عبر الواجهة البرمجية
manual-link = الدليل (بالإنجليزية)
manual-classroom-link = كيف تدير درسًا أو تكلّف بواجب (بالإنجليزية)
privacy-link = ما الذي يُحفظ
report-title = إبلاغ
report-reason = ما المشكلة؟ يمكنك ترك هذا الحقل فارغًا.
report-private = سيرى مديرو هذا الموقع بلاغك، لكنهم لن يعرفوا من أرسله.
report-send = إرسال البلاغ
play = العب
start = ابدأ
copy = انسخ
copied = تم النسخ
newer = الأحدث
older = الأقدم
nickname = الاسم المستعار
your-nickname = اسمك المستعار
playing-as = تلعب باسم <strong><bdi>{ $name }</bdi></strong>.
not-you = ألستَ أنت؟
best-new = رقم قياسي جديد في <bdi>{ $title }</bdi>!
best-so-far = أفضل نتيجة لك في <bdi>{ $title }</bdi> هي <bdi>{ $score }</bdi>.
phrase-count = { PLURAL($count) ->
    [zero] لا عبارات
    [one] عبارة واحدة
    [two] عبارتان
    [few] { $count } عبارات
    [many] { $count } عبارةً
   *[other] { $count } عبارة
}
points = { PLURAL($count) ->
    [zero] <bdi>{ $count }</bdi> نقطة
    [one] نقطة واحدة
    [two] نقطتان
    [few] <bdi>{ $count }</bdi> نقاط
    [many] <bdi>{ $count }</bdi> نقطةً
   *[other] <bdi>{ $count }</bdi> نقطة
}
seconds = { PLURAL($count) ->
    [zero] { $count } ثانية
    [one] ثانية واحدة
    [two] ثانيتان
    [few] { $count } ثوانٍ
    [many] { $count } ثانيةً
   *[other] { $count } ثانية
}
notice-saved = تم الحفظ.
notice-reported = شكرًا. تم إرسال بلاغك.
notice-deleted = تم الحذف.
notice-discarded = أُلغيت اللعبة، وبقيت نقاطها.
notice-password-changed = تغيّرت كلمة مرورك، وانتهت جلساتك الأخرى.
notice-taken-over = صارت ألعاب الضيف ونقاطه وقوائمه لك.
notice-token-made = أُنشئ رمز الوصول.
notice-token-revoked = لم يعد رمز الوصول يعمل.
notice-seat-released = يمكن للطالب الآن الانضمام من جهاز آخر بالرمز نفسه والاسم المستعار نفسه.
notice-vote-late = عُدّت الأصوات قبل وصول صوتك. هذا هو اللوح الآن.
notice-assigned = تم التكليف.
notice-handed-in = تم الحفظ والتسليم.
notice-another-try = يستطيع الطالب الآن البدء من جديد.
notice-stays-signed-in = ستبقى مسجّل الدخول على هذا الجهاز.

## The front page

home-title = ألعاب ومكان لنقاطك
home-greeting = تفضّل والعب.
home-hello = مرحبًا يا <bdi>{ $name }</bdi>!
home-for-pupils = لديّ بطاقة طالب
home-for-teachers = أنا معلّم
home-no-account = لا تحتاج إلى حساب.
home-sign-up-later = أنشئ حسابًا لاحقًا وستنتقل معك ألعابك ونقاطك.
home-bests = أفضل نتائجك
home-best-at = الأفضل في <bdi>{ $title }</bdi>
home-carry-on = تابع اللعب
home-all-unfinished = كل ألعابك غير المكتملة
hangman-title = المشنقة
hangman-blurb = اكتشف العبارة بأقل من سبعة أخطاء. العب بعباراتنا أو بعبارة اليوم أو بقائمتك بأي أبجدية.
hangman-invitation = القوائم والقواعد
invaders-title = غزو الفضاء
invaders-menu = الغزو
invaders-blurb = عشر موجات وثلاث سفن وسفينة أمّ شديدة الغضب. حلّق وحدك أو مع صديق.
invaders-invitation = اختر سفينة
fiction-title = القصص
fiction-blurb = اكتب بالإنجليزية ما تريد فعله فتجيبك القصة. توقفت ساعة البلدة، فتوقفت البلدة معها.
fiction-invitation = كل القصص
unfinished-title = ألعاب غير مكتملة
unfinished-none = لا شيء هنا. <a href="{ $link }">ابدأ لعبة</a>.
unfinished-damaged = هذه اللعبة تالفة ولا يمكن فتحها.
unfinished-discard = إلغاء
unfinished-discard-really = ألغِها نهائيًا
unfinished-scores-stay = تبقى نقاطها.
unfinished-one-try = محاولة واحدة

## Signing in, and sharing a browser

signing-name = الاسم
signing-password = كلمة المرور
signing-new-password = كلمة المرور، وعدد أحرفها { $least } على الأقل
signing-shared = هذا حاسوب مشترك: سجّل خروجي عند إغلاق المتصفح
signing-have-account = لديّ حساب
signing-new-here = هذه زيارتي الأولى
signing-forgotten = نسيت كلمة المرور؟ يستطيع مدير هذا الموقع إعادة تعيينها.
signing-invitation = رمز الدعوة
signing-comes-with-you = ينتقل معك ما لدى <strong><bdi>{ $name }</bdi></strong> في هذا المتصفح:
signing-not-mine = ليست لي: اتركها هنا
signing-will-ask = سنسألك بعد ذلك هل ألعاب <bdi>{ $name }</bdi>، ضيف هذا المتصفح، لك.
holdings-games = { PLURAL($count) ->
    [zero] لا ألعاب
    [one] لعبة واحدة مع نقاطها
    [two] لعبتان مع نقاطهما
    [few] { $count } ألعاب مع نقاطها
    [many] { $count } لعبةً مع نقاطها
   *[other] { $count } لعبة مع نقاطها
}
holdings-list = القائمة «<bdi>{ $title }</bdi>» مع نتائجها
holdings-room = الغرفة «<bdi>{ $title }</bdi>» مع نتائجها
holdings-seat = مقعد في «<bdi>{ $title }</bdi>»
leaving-title = سلّم الجهاز للاعب التالي
leaving-guest = لعب <strong><bdi>{ $name }</bdi></strong> في هذا المتصفح ضيفًا. البدء من جديد يُفقده هذا المكان نهائيًا.
leaving-loses = ويضيع معه:
leaving-member = حساب <strong><bdi>{ $name }</bdi></strong> مفتوح في هذا المتصفح. البدء من جديد يسجّل خروجه، ولا يضيع شيء.
leaving-results-stay = تبقى الجولات التي لُعبت بقائمة معلّم ضمن نتائجها.
leaving-seat-back = وكذلك الدرجات في الغرف، ويستطيع المعلّم إعادة المقعد.
leaving-sign-up = إن كنت <bdi>{ $name }</bdi> <a href="{ $link }">فأنشئ حسابًا أولًا</a> لتحتفظ بكل شيء.
leaving-as-guest = غادر وابدأ من جديد
leaving-as-member = سجّل الخروج وابدأ من جديد
leaving-stay = تابع باسم <bdi>{ $name }</bdi>
take-over-title = هل هذه لك؟
take-over-intro = سجّلت الدخول. وقبل ذلك استخدم هذا المتصفح ضيف اسمه <strong><bdi>{ $name }</bdi></strong>، ولديه:
take-over-advice = إن كانت لغيرك فاتركها. ستعود إلى هنا عندما تسجّل الخروج.
take-over-yes = نعم، انقلها إلى حسابي
take-over-no = لا، اتركها
who-title = من يلعب؟
who-are-you = هل أنت <bdi>{ $name }</bdi>؟
who-new = لا: ابدأ من جديد باسم <bdi>{ $name }</bdi>
who-renamed = نعم: نادِني <bdi>{ $name }</bdi> من الآن
who-renamed-here = نعم: نادِني <bdi>{ $name }</bdi> في هذه الغرفة
who-carry-on = نعم: تابع باسم <bdi>{ $name }</bdi>
who-somebody-else = إن لم تكن هو، فاكتب اسمك المستعار

## Hangman

rules = خمّن العبارة حرفًا حرفًا. يمنحك الحرف <strong>{ $points } نقاط</strong> عن كل خانة يكشفها. التخمين الذي لا يكشف شيئًا خطأ <strong>يكلّفك { $cost } نقاط</strong>. تخسر الجولة عند { $misses } أخطاء. التلميحات مجانية.
welcome-title = مرحبًا بك في لعبة المشنقة
welcome-pick = اختر قائمة
welcome-daily = عبارة اليوم
welcome-daily-rule = العبارة نفسها للجميع، ومحاولة واحدة كل يوم.
welcome-streak = أيام فوزك المتتالية: <strong>{ $streak }</strong>.
welcome-daily-result = اعرض نتيجة اليوم
welcome-daily-play = العب عبارة اليوم
welcome-class = في الصف
welcome-class-intro = يمكن أن تصير أي قائمة سباقًا أو تصويتًا أو واجبًا. لا يحتاج الطلاب إلا إلى رمز.
welcome-own = كلماتك أنت
welcome-own-intro = الصق قائمة أو اختر ملفًا، وشارك رابطها مع صفّك، واطّلع على نتائج الجميع.
welcome-add-list = أضف قائمة
welcome-challenge = تحدَّ صديقًا
welcome-your-phrase = عبارتك
welcome-hint = تلميح إن شئت
welcome-any-language = اكتشفها تلقائيًا
welcome-get-link = احصل على الرابط
figure-choice = ترسم الأخطاء
figure-gallows = المشنقة
figure-snowman = رجل الثلج
invitation-seen-by = سيراه من أرسل إليك هذا الرابط مع نقاطك.
invitation-yours = هل هذه قائمتك؟ <a href="{ $link }">سجّل الدخول</a> لترى نتائجها.
tally-round = الجولة
tally-misses = الأخطاء
tally-score = النقاط
tally-best = أفضل جولة
slate-blank = خانة فارغة
slate-space = مسافة
slate-nothing-drawn = لم يُرسم شيء بعد
slate-drawn = رُسم حتى الآن: { $parts }
slate-part = { $part ->
   *[head] الرأس
    [torso] الجذع
    [left-arm] الذراع اليسرى
    [right-arm] الذراع اليمنى
    [waist] الخصر
    [left-leg] الساق اليسرى
    [right-leg] الساق اليمنى
    [base] القاعدة
    [body] الجسم
    [face] الوجه
    [hat] القبعة
}
keys = الحروف
key-found = { $letter }، موجود
key-missed = { $letter }، غير موجود
whole-phrase = العبارة كاملة
solve = أجب
hint = تلميح
hint-spoken = تلميح: { $hint }
verdict-found = الحرف <bdi>{ $letter }</bdi> موجود { PLURAL($count) ->
    [zero] { $count } مرة
    [one] مرة واحدة
    [two] مرتين
    [few] { $count } مرات
    [many] { $count } مرةً
   *[other] { $count } مرة
}: <bdi>+{ $points }</bdi>.
verdict-absent = الحرف <bdi>{ $letter }</bdi> غير موجود: <bdi>-{ $cost }</bdi>.
verdict-repeated = سبق أن جرّبت الحرف <bdi>{ $letter }</bdi>: <bdi>-{ $cost }</bdi>.
verdict-showing = الحرف <bdi>{ $letter }</bdi> موجود، وكان ظاهرًا من قبل.
verdict-right = نعم، هذه هي: <bdi>+{ $points }</bdi>.
verdict-wrong = لا، ليست هذه: <bdi>-{ $cost }</bdi>.
game-daily = عبارة اليوم
game-guess = خمّن حرفًا.
game-won = لقد فزت!
game-lost = كان ذلك خطأك الأخير.
game-answer = كانت العبارة «<bdi>{ $phrase }</bdi>». نقاط الجولة: <bdi>{ $score }</bdi>.
game-again-question = هل تلعب مرة أخرى؟
game-thanks = شكرًا على مشاركتك!
game-best = نقاط أفضل جولاتك: <bdi>{ $score }</bdi>.
game-no-score = لم تكتمل أي جولة، فلا توجد نقاط.
game-again = العب مرة أخرى
game-stop = توقّف
game-share = نتيجتك لا تكشف شيئًا
game-streak = أيام الفوز المتتالية: <strong>{ $streak }</strong>. تأتي العبارة التالية منتصف الليل بتوقيت { $zone }.
game-more = المزيد من المشنقة
game-scores = نقاطك

## Opening a room, and joining one

play-with-class = العب مع صف
style-race = سباق
style-together = معًا
style-homework = واجب
setup-style = طريقة اللعب
setup-race = العبارة نفسها للجميع، ولكل طالب لوحه.
setup-together = لوح واحد على جهاز العرض، ويصوّت الصف على كل حرف.
setup-homework = يحلّ كل طالب القائمة على مهله، وله محاولة واحدة لكل عبارة.
setup-rounds = الجولات
setup-clock = وقت الجولة أو التصويت
setup-no-clock = بلا مؤقّت
setup-teams = الفرق
setup-no-teams = بلا فرق
setup-phrases = العبارات
setup-closes = موعد الإغلاق
setup-open = افتح الغرفة
setup-title = العنوان
setup-one-off = غرفة برمز، للجميع
setup-for-class = كلّف صفّك بقائمة «<bdi>{ $title }</bdi>»
setup-make-class = هل تدرّس الطلاب أنفسهم كل أسبوع؟ <a href="{ $link }">أنشئ صفًّا</a> ببطاقات وسجلّ درجات واحد.
join-title = انضم برمز
join-another = انضم إلى صف آخر
join-code = الرمز الظاهر على شاشة معلّمك
join-seen-by = سيراه معلّمك وزملاؤك.
join-started-elsewhere = بدأت هذا على جهاز آخر
join-seat-code = اكتب اللقب نفسه ورمزك الخاص
join-seat-gone = لم يعد لك مقعد هنا. أزاله معلّمك أو نقله إلى جهاز آخر.
join-yours = هل هذه غرفتك؟ <a href="{ $link }">سجّل الدخول</a>.
join = انضم

## In a room

team = الفريق { $number }
clock = الثواني المتبقية
seconds-left = { PLURAL($count) ->
    [zero] انتهى الوقت
    [one] بقيت ثانية واحدة
    [two] بقيت ثانيتان
    [few] بقيت { $count } ثوانٍ
    [many] بقيت { $count } ثانيةً
   *[other] بقيت { $count } ثانية
}
room-refresh = تحديث
room-offline = انقطع الاتصال. نحاول من جديد…
room-locked = مقفلة
room-ended = انتهت
round-of = الجولة { $number } من { $total }
it-was = كانت العبارة «<bdi>{ $phrase }</bdi>».
class-found-it = اكتشفها الصف!
class-missed-it = أفلتت منا هذه.
lesson-over = انتهى اللعب
vote = صوّت
pupil-in = أنت معنا!
pupil-race = العبارة نفسها للجميع. اكتشفها على لوحك.
pupil-together = للصف كله لوح واحد. صوّت لحرف، ويُلعب الحرف الأكثر أصواتًا.
pupil-homework = { PLURAL($count) ->
    [zero] ليست لديك عبارات.
    [one] لديك عبارة واحدة ومحاولة واحدة لها.
    [two] لديك عبارتان، ومحاولة واحدة لكل منهما.
    [few] لديك { $count } عبارات، ومحاولة واحدة لكل منها.
    [many] لديك { $count } عبارةً، ومحاولة واحدة لكل منها.
   *[other] لديك { $count } عبارة، ومحاولة واحدة لكل منها.
} يمكنك التوقف والعودة لاحقًا.
pupil-waiting = بانتظار أن يبدأ معلّمك.
pupil-vote = صوّت لحرف.
pupil-voted = اخترت <strong><bdi>{ $vote }</bdi></strong>. ما زال بإمكانك تغيير صوتك.
pupil-found-it = لقد اكتشفتها!
pupil-out = كان ذلك خطأك الأخير. سترى العبارة عند انتهاء الجولة.
pupil-wait-others = لا تخبر أحدًا حتى ينتهي الآخرون.
pupil-look-up = انظر إلى الشاشة الكبيرة.
pupil-place = ترتيبك: { $place }
pupil-seat-code = لتتابع على جهاز آخر، دوّن رمزك الخاص:
homework-closes = مفتوح حتى
homework-next = العبارة التالية
homework-done = أنهيت واجبك
homework-closed = أُغلق هذا الواجب
homework-found = اكتشفت { $found } من { $total }.
homework-practise = تدرّب على ما فاتك
homework-no-marks = هذا تدريب، ولن تتغير درجاتك.

## The host's screen

lobby-go-to = اذهب إلى
lobby-give-code = وأدخل هذا الرمز
lobby-use-card = ببطاقتك، ثم انضم إلى الحصة
lobby-not-here = لم يصلوا بعد:
lobby-qr = رمز استجابة سريعة يفتح هذه الغرفة
lobby-count = { PLURAL($count) ->
    [zero] لا طلاب
    [one] طالب واحد
    [two] طالبان
    [few] { $count } طلاب
    [many] { $count } طالبًا
   *[other] { $count } طالب
}
reach-this-machine = <strong>لا تستطيع الأجهزة الأخرى الوصول إلى هذا العنوان.</strong> أوقف Parlour، ثم شغّله بالأمر <code dir="ltr">--listen 0.0.0.0:{ $port }</code> وأعد تحميل هذه الصفحة. ستبقى الغرفة كما هي. وإن كان خلف خادم وكيل فاستخدم <code dir="ltr">--public-url</code>.
reach-guessed = هذا عنوان هذا الحاسوب في شبكته. يجب أن يكون الطلاب على الشبكة نفسها وأن يسمح لهم جدار الحماية بالدخول. إن كان العنوان خاطئًا فشغّل Parlour مع <code dir="ltr">--public-url</code>.
reach-not-from-home = <strong>لا يستطيع الطلاب الوصول إلى هذا الموقع من البيت.</strong> عنوانه يعمل هنا فقط، فعليهم إنجاز الواجب في المدرسة. <a href="{ $link }">كيف تجعل الموقع في متناولهم</a>
homework-done-count = عدد من أنهوا: { $done }
finders-count = اكتشفها { $done } من { $total }
votes-count = الأصوات: { $done } من { $total }
race-progress = مقدار ما اكتشفه كل طالب، بلا أسماء
standings = الترتيب
level-with-them = { PLURAL($count) ->
    [zero] ولا أحد غيرهم بالنقاط نفسها
    [one] وطالب آخر بالنقاط نفسها
    [two] وطالبان آخران بالنقاط نفسها
    [few] و{ $count } طلاب آخرين بالنقاط نفسها
    [many] و{ $count } طالبًا آخر بالنقاط نفسها
   *[other] و{ $count } طالب آخر بالنقاط نفسها
}
podium-title = أحسنتم جميعًا!
lock = أقفل الغرفة
unlock = افتح قفل الغرفة
lesson-end = أنهِ الحصة
homework-close = أغلقه الآن
end-for-good = نعم، أنهِ للجميع
count-votes = عُدّ الأصوات
end-round = أنهِ الجولة
next-round = الجولة التالية
to-podium = إلى منصة التتويج

## The host's other pages

rooms-title = غرفك
rooms-kept = تُحفظ الغرفة ونتائجها { $days } يوم بعد انتهائها.
back-to-room = عودة إلى الغرفة
nobody-yet = لم ينضم أحد بعد.
roster-title = الطلاب
roster-link = بهذا الرابط لا يحتاج التلاميذ إلى الرمز
roster-intro = إذا غيّر طالب جهازه فأعد إليه مقعده. ينضم بعدها بالاسم المستعار نفسه ويتابع من حيث توقف.
roster-rename = غيّر الاسم
roster-release = أعد المقعد
roster-released = بانتظار جهاز جديد
roster-keep = أوقف الانتظار
roster-remove = إزالة
roster-remove-really = أزله مع درجاته
roster-remove-many = إزالة عدة تلاميذ
roster-remove-note = تُحذف درجاتهم وأصواتهم، ولن يستطيع أحد الانضمام بأسمائهم المستعارة مرة أخرى.
roster-remove-after = كل من انضم بعد
roster-latecomers = { $name } (انضم بعده: { $later })
roster-lock-too = إقفال الغرفة أيضًا
roster-remove-latecomers = إزالتهم جميعًا
roster-tick = أو حدّد التلاميذ في القائمة أدناه.
roster-remove-ticked = إزالة المحدَّدين
results-title = النتائج
results-guest = أنت ضيف، فلا تظهر هذه النتائج إلا في هذا المتصفح. بعد انتهاء الغرفة تُمحى إذا مرّ { $days } يومًا بلا زيارة. <a href="{ $link }">أنشئ حسابًا</a> لتحتفظ بها.
results-most-missed = أصعب العبارات
results-none-missed = لم يُخفق أحد في أي عبارة.
results-missed-by = أخفق فيها { $missed } من { $total }
results-make-list = أنشئ قائمة بالكلمات التي فاتتهم
results-list-name = كلمات للمراجعة: { $title }
results-everyone = الجميع
results-csv = نزّل بصيغة CSV
results-move-deadline = غيّر موعد الإغلاق
results-reopen = افتحه من جديد
results-save-deadline = أبقِه مفتوحًا حتى ذلك الحين
results-same-browser = المتصفح نفسه مع <bdi>{ $names }</bdi>
mark-won = اكتُشفت
mark-lost = خسارة
mark-stopped = لم تكتمل
mark-open = قيد اللعب
mark-none = فارغ: بلا تخمين
room-delete = احذف هذه الغرفة
room-delete-really = احذفها مع نتائجها

## Pupils, their cards and their class

card-title = استخدم بطاقتك
card-secret = اكتب الحروف والأرقام التي على بطاقتك
card-own-question = هل هذا جهازك الخاص؟
card-own-device = أنا وحدي أستخدم هذا الجهاز: أبقِني مسجّل الدخول
card-go = ادخل
card-lost = أضعت بطاقتك؟ يستطيع معلّمك أن يصنع لك غيرها.
card-change-pupil = غيّر الطالب
cards-title = البطاقات
cards-print-now = اطبعها الآن وقصّها على الخطوط. لا يحتفظ الموقع بنسخة، فلا تبقى هذه الصفحة إلا ساعة أو حتى تسجّل خروجك. لطباعتها بلغة أخرى، اخترها أسفل الصفحة.
cards-gone = لا تُعرض البطاقات إلا بعد إنشائها مباشرة. أنشئ غيرها من قائمة الطلاب.
cards-this-machine = <strong>لا تستطيع الأجهزة الأخرى الوصول إلى العنوان المطبوع على هذه البطاقات.</strong> قبل الطباعة، أعد تشغيل Parlour بالأمر <code dir="ltr">--listen 0.0.0.0:{ $port }</code> وأعد تحميل هذه الصفحة.
cards-print = اطبع البطاقات
cards-how = امسح المربع، أو اكتب الرمز أدناه في
cards-qr = مربع يُمسح لتسجيل دخول هذا الطالب
cards-keep-safe = هذه البطاقة لك وحدك. احتفظ بها جيدًا.
enrol-title = أضف نفسك إلى صف
enrol-code = رمز الصف، من معلّمك
enrol-name = اسمك كما يعرفه معلّمك
enrol-ask = اطلب الانضمام
enrol-waiting = يا <bdi>{ $name }</bdi>، طلبت الانضمام إلى <bdi>{ $class }</bdi>. سيقبلك معلّمك ويعطيك بطاقة.
assign-words = كلّف بواجب أو حصة
class-yours = صفوفك
class-to-do = المطلوب منك
class-nothing-to-do = ليس عليك واجب الآن.
class-live-lesson = حصة مباشرة
class-opens = يُفتح في
class-closed = أُغلق في
class-done-of = أنهاه: { $done } من { $total }
class-finished = أعمالك المنجزة
class-none-finished = لا شيء بعد.
class-mark = { $mark } من { $total }
class-not-done = لم يُنجز
class-handed-in = تم التسليم
class-boards = متصدّرو الصف
class-today = اليوم
class-week = هذا الأسبوع
class-ever = كل الأوقات
account-pupil-data = يستطيع معلّمك تغيير اسمك، أو إعطاءك بطاقة جديدة، أو حذف كل ما يخصّك. <a href="{ $link }">اقرأ ما يُخزَّن</a> بالإنجليزية.
account-export = نزّل كل ما يخصّك
tokens-title = رموز وصول لبرامجك
tokens-intro = يتيح رمز الوصول لبرنامج تكتبه أن يلعب باسمك. يشرح <a href="{ $link }">الدليل</a> الطريقة.
tokens-name = الغرض منه
tokens-make = أنشئ رمز وصول
tokens-revoke = ألغِه
tokens-new = رمز وصولك الجديد. لن يُعرض مرة أخرى

## Spelling tests, and their sheets

style-spelling-race = إملاء في الصف
style-spelling-homework = اختبار إملاء في البيت
setup-spelling-race = تنطق شاشتك كل كلمة، أو تقرؤها أنت. ويكتبها كل طالب مرة واحدة.
setup-spelling-homework = يحصل كل طالب على تلميح الكلمة، ثم يكتبها مرة واحدة.
setup-capitals = تُحتسب الأحرف الكبيرة
setup-unclued = إذا لم يكن لبعض الكلمات تلميح
setup-unclued-tell = أخبرني ما هي
setup-unclued-leave-out = اتركها خارج الاختبار
setup-unclued-speak = دع متصفح الطالب ينطقها. عندئذ قد يجد الطالب الكلمة داخل الصفحة.
assign-test = عيّن اختبار إملاء
assign-contest = أطلق مسابقة للروبوتات
assign-story = كلّف بكتابة قصة
spell-title = اختبار إملاء
spell-word-count = { PLURAL($count) ->
    [zero] لا توجد كلمات.
    [one] فيه كلمة واحدة.
    [two] فيه كلمتان.
    [few] فيه { $count } كلمات.
    [many] فيه { $count } كلمةً.
   *[other] فيه { $count } كلمة.
}
spell-rules = لديك محاولة واحدة لكل كلمة، فراجعها قبل أن ترسلها.
spell-capitals-count = تُحتسب الأحرف الكبيرة.
spell-practise-first = تدرّب على الكلمات أولًا
spell-word = الكلمة
spell-word-number = الكلمة { $number }
spell-clue = تلميح:
spell-from-clue = اقرأ التلميح، واكتب الكلمة.
spell-listen = استمع، واكتب الكلمة.
spell-hear = اسمع الكلمة
spell-your-answer = إجابتك
spell-accents = حروف خاصة
spell-capitals = أحرف كبيرة
spell-copy-accents = حروف للنسخ:
spell-send = تم
spell-handed-in = وصلت إجابتك. انتظر الآخرين.
spell-right = إجابة صحيحة!
spell-wrong = ليس تمامًا. انظر إلى الفرق.
spell-not-answered = لم تُجب عن هذه الكلمة.
spell-you-wrote = كتبتَ
spell-the-word = الكلمة هي
spell-next = الكلمة التالية
spell-over = انتهى الاختبار
spell-result = الصحيح: { $right } من { $total }
spell-to-learn = كلمات لتتعلمها
spell-no-voice-at-home = يجب أن تسمع هذه الكلمة، وهذا الجهاز لا يستطيع نطقها. أكمل الاختبار على جهاز آخر، أو أخبر معلّمك.
spell-no-voice-in-class = ليس في هذا المتصفح صوت للغة القائمة. اقرأ الكلمات من ورقتك.
spell-speak-each = انطق كل كلمة
spell-say-again = أعد النطق
spell-answered-count = أجاب { $done } من { $total }
spell-right-count = أصاب { $done } من { $total }
spell-misspellings = أخطاء شائعة
spell-finish = أنهِ الاختبار
spell-marks-on-screens = درجتك على شاشتك.
mark-right = صحيح
mark-wrong = خطأ
mark-no-answer = بلا إجابة
results-spoken = في هذا الاختبار نطقت متصفحات الطلاب هذه الكلمات، وكان يمكن للطالب أن يجدها داخل الصفحة: <bdi>{ $words }</bdi>
results-other-spellings = كتابات أخرى
results-accept-note = إذا قبلت كتابةً، نال الدرجةَ كلُّ من كتبها.
results-accept = اقبل
results-unaccept = تراجع
sheet-to-read = ورقة الإملاء
sheet-show-words = أظهر الكلمات على هذه الشاشة
sheet-to-take-home = ورقة للبيت
sheet-print = اطبع
sheet-first-words = في الورقة أول { $most } كلمة من القائمة.
sheet-how = انظر إلى الكلمة وانطقها. غطِّها واكتبها. ثم تحقق من كل حرف.
sheet-look = انظر
sheet-cover = غطِّ
sheet-write = اكتب
sheet-check = تحقق
sheet-write-again = اكتبها مرة أخرى

## Spelling practice

practice-title = تدريب الإملاء
practice-intro = تعلّم كتابة قائمة، بضع كلمات كل يوم. تعود كل كلمة قبل أن تنساها.
practice-intro-pupil = الكلمات التي تخطئ فيها في الصف تأتي إلى هنا وحدها.
practice-due = { PLURAL($count) ->
    [zero] ليست لديك كلمات اليوم.
    [one] لديك اليوم كلمة واحدة لتتدرّب عليها.
    [two] لديك اليوم كلمتان لتتدرّب عليهما.
    [few] لديك اليوم { $count } كلمات لتتدرّب عليها.
    [many] لديك اليوم { $count } كلمةً لتتدرّب عليها.
   *[other] لديك اليوم { $count } كلمة لتتدرّب عليها.
}
practice-go = تدرّب
practice-none-due = هذا كل شيء لليوم.
practice-come-back = { PLURAL($count) ->
    [zero] عُد اليوم.
    [one] عُد غدًا.
    [two] عُد بعد يومين.
    [few] عُد بعد { $count } أيام.
    [many] عُد بعد { $count } يومًا.
   *[other] عُد بعد { $count } يوم.
}
practice-streak = { PLURAL($count) ->
    [zero] سلسلتك: لا أيام
    [one] سلسلتك: يوم واحد
    [two] سلسلتك: يومان
    [few] سلسلتك: { $count } أيام
    [many] سلسلتك: { $count } يومًا
   *[other] سلسلتك: { $count } يوم
}
practice-withheld = أنت في وسط اختبار. تعود كلماته إلى هنا عندما تنهيه.
practice-new = جديدة
practice-learning = قيد التعلّم
practice-known = محفوظة
practice-lists = قوائمك
practice-add = أضف كلماتها
practice-own-list = أنشئ قائمة بكلماتك
practice-remove-really = أزلها مع تقدّمك فيها
practice-look = انظر جيدًا إلى هذه الكلمة.
practice-cover = أخفِها واكتبها
practice-write = اكتب الكلمة الآن.
practice-look-again = انظر مرة أخرى
practice-look-first = انظر إلى الكلمة، ثم اكتبها.
practice-show = أرني الكلمة
practice-have-a-go = لست متأكدًا؟ جرّب، فهذا تدريب فقط.
practice-comes-again = ستحاول فيها مرة أخرى بعد قليل.
practice-now-known = أنت تعرف هذه الكلمة!
practice-break = أحسنت! يمكنك التوقف هنا.
practice-see-words = شاهد كلماتك
practice-more = تدرّب أكثر

## A player's scores

review-game = اللعبة
review-replay = الإعادة
review-transcript = النص
history-none = لا نقاط بعد. <a href="{ $link }">العب الآن</a>
history-best = <strong>{ $score }</strong> أفضل نتيجة لك
history-chart = آخر نتائجك، وأفضلها حتى الآن خطًّا متدرّجًا
history-more-bests = المزيد من أفضل نتائجك
history-every-game = كل الألعاب
history-bests-only = الأفضل فقط
history-show = اعرض
history-empty = لا نقاط هنا بعد.
history-subject = اللوحة أو القائمة أو القصة
history-wave = الموجة { $wave }
history-seed = البذرة { $seed }
history-best-so-far = الأفضل حتى حينه
history-is-best = الأفضل
history-when = متى
history-see = شاهد
history-discarded = محذوفة
history-newest = الأحدث أولًا

## Failures

failure-missing = لا شيء هنا
failure-wait = لحظة من فضلك
failure-fault = حدث خطأ ما
failure-refused = لم ينجح ذلك
failure-discard = ألغِ اللعبة
failure-resend = أرسله مرة أخرى
failure-typed = ما كتبته
failure-go-back = ارجع إلى الصفحة السابقة، فما كتبته ما زال هناك.
failure-sign-in = إن كان في حسابك <a href="{ $link }">فسجّل الدخول</a>.
failure-home = عودة إلى الصفحة الرئيسية
error-detail = تعذّر ذلك. السبب بالإنجليزية: <bdi lang="en">{ $detail }</bdi>
error-not-found = هذا غير موجود. تحقّق من العنوان.
error-too-soon = طلبات كثيرة دفعة واحدة. حاول مرة أخرى { PLURAL($count) ->
    [zero] الآن
    [one] بعد ثانية
    [two] بعد ثانيتين
    [few] بعد { $count } ثوانٍ
    [many] بعد { $count } ثانيةً
   *[other] بعد { $count } ثانية
}.
error-no-answer = لم يستجب الخادم. حاول مرة أخرى.
error-busy = الخادم مشغول جدًا. حاول مرة أخرى بعد قليل.
error-fault = حدث خطأ في الخادم.
error-unreadable = لم يصل ما أرسلته كاملًا. أرسله مرة أخرى.
error-too-large = هذا كبير جدًا. أرسل قدرًا أقل في كل مرة.
error-cross-site = أُرسل هذا من صفحة موقع آخر. افتح هذا الموقع مباشرة وحاول مرة أخرى.
error-signed-out-kept = انتهت جلستك. ما كتبته محفوظ، وسيُرسل عندما تسجّل الدخول.
error-signed-out-reload = انتهت جلستك. سجّل الدخول في علامة تبويب أخرى، ثم أعد تحميل هذه الصفحة لإرسال النموذج.
error-credentials = الاسم غير صحيح أو كلمة المرور غير صحيحة.
error-name-taken = هذا الاسم مستخدم. اختر اسمًا آخر.
error-name-alike = هذا الاسم يشبه كثيرًا اسمًا مستخدمًا. أضف إليه حرفًا أو رقمًا.
error-invitation-needed = تحتاج إلى دعوة لإنشاء حساب هنا. هذه الدعوة غير صحيحة أو مستنفدة أو منتهية.
error-sign-ups-closed = لا يقبل هذا الموقع إنشاء حسابات. يمكنك اللعب كضيف.
error-admins-upload = في هذا الموقع، المديرون وحدهم يستطيعون رفع الملفات أو فتح غرفة.
error-members-upload = في هذا الموقع، تحتاج إلى حساب لرفع الملفات أو فتح غرفة.
error-suspended = هذا الحساب موقوف. اسأل مدير الموقع.
error-site-full = لا توجد في الموقع مساحة لأي جديد. أخبر مديره. الألعاب الجارية تستمر.
error-guests-total = بهذا سيحتفظ الضيوف في عنوانك بأكثر من { $most } ميغابايت من القوائم والغرف. احذف بعضها، أو أنشئ حسابًا لتكون لك مساحتك الخاصة.
error-site-full-for-guests = لا يتسع الموقع لمزيد من قوائم الضيوف وغرفهم. سجّل الدخول أو أنشئ حسابًا، أو أخبر من يدير الموقع.
error-name-length = عدد أحرف الاسم من 1 إلى { $most }، بلا محارف تحكّم.
error-name-signs = يبدأ الاسم بحرف أو رقم، ويمكن أن يحتوي أيضًا على مسافات وعلى _ - . '
error-name-reserved = هذه الأسماء محجوزة للضيوف. اختر اسمًا آخر.
error-password-length = عدد أحرف كلمة المرور من { $least } إلى { $most }.
error-password-common = كلمة المرور هذه شائعة جدًا. بضع كلمات لا صلة بينها تصنع كلمة مرور جيدة.
error-nickname = عدد أحرف الاسم المستعار من 1 إلى { $most }، بلا محارف تحكّم.
error-letter = خمّن حرفًا واحدًا فقط. الأرقام وعلامات الترقيم ظاهرة من البداية.
error-phrase = يحتاج تخمين العبارة إلى حرف واحد على الأقل، ولا يزيد عدد أحرف أي عبارة على { $most }.
error-challenge = لا يمكن اللعب بهذه العبارة. تحتاج إلى حرف واحد على الأقل، وألا يزيد عدد أحرفها على { $most }.
error-one-try = لقد استخدمت محاولتك الوحيدة.
error-one-try-kept = لديك محاولة واحدة فقط، فلا يمكن إلغاء هذه اللعبة.
error-game-over = انتهت هذه اللعبة، وستبقى في سجلّك.
error-games-kept = أقصى عدد للألعاب المحفوظة هو { $most }. أنهِ لعبة أو ألغِها لتفسح مكانًا.
error-damaged = هذا تالف أو محفوظ بإصدار أحدث من Parlour، ولا يمكن فتحه.
error-no-room = لا توجد غرفة بهذا الرمز. تحقّق منه وحاول مرة أخرى.
error-wrong-codes = أُدخلت رموز خاطئة كثيرة. استخدم رابط معلمك أو رمز QR، أو حاول مجددًا بعد بضع ثوانٍ.
error-not-host = لا يستطيع ذلك إلا صاحب الغرفة.
error-not-seated = ليس لك مقعد في هذه الغرفة. انضم إليها أولًا.
error-no-seat = هذا الطالب ليس في هذه الغرفة.
error-nickname-taken = هذا الاسم المستعار مستخدم هنا. اختر غيره، وإن كان اسمك فاطلب من معلّمك أن يعيد إليك مقعدك.
error-nickname-alike = يبدو هذا على الشاشة شبيهًا جدًا بالاسم «{ $name }» الموجود هنا. أضف الحرف الأول من اسم عائلتك.
error-nickname-in-use = هذا الاسم المستعار لطالب آخر.
error-nickname-barred = منع معلمك استخدام هذا الاسم المستعار هنا. اختر اسمًا آخر.
error-nobody-chosen = اختر من تريد إزالته.
error-already-seated = لك مقعد هنا من قبل باسم مستعار آخر.
error-room-locked = هذه الغرفة مقفلة. اطلب من معلّمك أن يُدخلك.
error-room-full = هذه الغرفة ممتلئة، فعدد مقاعدها { $most }.
error-room-ended = انتهت هذه الغرفة.
error-no-round = لا توجد جولة جارية الآن.
error-round-open = ما زالت هذه الجولة جارية. أكملها أولًا.
error-none-left = لم تبقَ لك أي عبارة.
error-homework-first = أنهِ الواجب قبل أن تتدرّب.
error-no-votes = لم يصوّت أحد بعد.
error-wrong-style = لا يمكن ذلك في هذا النوع من الغرف.
error-stale-turn = تغيّر اللوح. حدّث الغرفة.
error-challenge-room = يمنح التحدي كل لاعب محاولة واحدة، فلا يلعبه مع صف إلا صاحبه.
error-closing-time = اختر موعد إغلاق في المستقبل وخلال سنة.
error-range = أدخل عددًا من { $least } إلى { $most }.
error-number = أدخل عددًا صحيحًا.
error-time = أدخل تاريخًا ووقتًا.
error-title = يحتاج العنوان من 1 إلى { $most } حرفًا، بلا محارف تحكّم.
error-seat-code = هذا الرمز لا يطابق هذا اللقب. تحقّق منهما، أو اطلب من معلّمك أن يعيد إليك مقعدك.
error-nickname-taken-give-code = هذا اللقب مستخدم هنا. اختر غيره، وإن كان لقبك فاكتب رمزك الخاص أيضًا.
error-card = هذه البطاقة لا تعمل. تحقّق من كل حرف، أو اطلب من معلّمك بطاقة جديدة.
error-card-archived = انتهى صف هذه البطاقة. اسأل معلّمك.
error-not-for-pupils = معلّمك وحده يستطيع فعل ذلك.
error-class-only = هذه الغرفة لصف واحد، وليست مخصّصة لك.
error-class-game = لا يطير الطلاب معًا إلا داخل صفهم.
error-not-open = لم يُفتح هذا بعد.
error-no-class = لا يوجد صف بهذا الرمز الآن. تحقّق منه وحاول مرة أخرى.
error-class-full = ينتظر كثيرون الانضمام إلى هذا الصف. أخبر معلّمك.
error-answer = اكتب الكلمة أولًا.
error-test-too-long = هذا نص أطول مما يتسع له اختبار واحد. اختر كلمات أقل أو أقصر.
error-no-clues = ليس لهذه الكلمات تلميح: { $words }. أضف لها تلميحات، أو اختر أدناه ما يُفعل بها.
error-practice-full = يمكنك التدرّب على { $lists } قائمة على الأكثر، فيها { $words } كلمة في المجموع. أزل واحدة، أو أضف قائمة أقصر.
