# The English that the reader knows. Every list is separated by commas. A phrase with an apostrophe
# is also known without it, a verb in its inflected forms, and a noun in the plural.

# Cues are the words that give a clause its shape. lexicon.go says what each sort does.
cues:
  filler: >-
    so, now, then, also, just, well, actually, first, second, third, next, finally, lastly, and, but, or, oh, ah,
    hey, hi, hmm, um, erm, anyway, btw, afterwards, after that, simply, quickly, really, definitely, absolutely,
    still, instead, again, thanks, thank you, thx, sorry, note, important, remember, reminder, todo, whatever you do,
    for now, right now, this time, at the end, in that case, on second thought, on second thoughts, to be clear,
    one more thing, by the way, in the meantime, meanwhile, always, ever, even, only, directly, manually,
    automatically, safely, carefully, completely, permanently, immediately, accidentally, from now on, going forward,
    go, go and, plus, otherwise, either, both, step, claude, codex, rule, constraint, critical, warning, obviously,
    seriously, careful, be careful, whatever happens, no matter what, honestly, yet, however, later, today, wait, yo,
    dude, man, bro, mate, ugh, lol, oops, whoops, uh, uhh, hm, hmmm, right, god, damn, fyi, ps, nb, anyways,
    alrighty, basically, literally, kinda, for the love of god, tbh, imo, once done, when done, when ready,
    under any circumstances, for any reason, in any way, i repeat, at any point, change of plan, change of plans,
    correction, edit :, update :
  request: >-
    please, kindly, can you, could you, would you, will you, can we, could we, let's, let us, i want you to,
    i'd like you to, i would like you to, i need you to, i want to, i'd like to, i would like to, i need to,
    i'm asking you to, i told you to, i said, i asked you to, you can, you may, you should, you must,
    you need to, you have to, you'll need to, you will need to, you're free to, you are free to,
    you're allowed to, you are allowed to, you're authorized to, you are authorized to, you're cleared to,
    you're good to, you have permission to, you have my permission to, you have my ok to,
    you have my blessing to, i authorize you to, i give you permission to, i allow you to, permission to,
    feel free to, go ahead and, go ahead with, go head and, go on and, proceed to, proceed with,
    continue with, make sure to, make sure you, be sure to, ensure you, remember to, don't forget to,
    do not forget to, never forget to, don't hesitate to, do not hesitate to, don't be afraid to, we need to,
    we should, we can, we must, we have to, we want to, need to, gotta, it's ok to, it's okay to,
    it's fine to, it's safe to, it is ok to, it is okay to, it is fine to, it is safe to, ok to, okay to,
    fine to, safe to, try to, try and, try, time to, it's time to, why don't you, why don't we,
    would you mind, do you mind, mind, help me, start by, begin by, start, finish by, your job is to,
    your task is to, the task is to, i'm fine with, i'm ok with, i'm happy for you to, i don't mind if you,
    i don't mind you, it would be great if you could, it'd be great if you could,
    i'd appreciate it if you could, are you able to, any chance you could, any chance you can,
    i think we should, i think you should, i think we can, i think you can, i'd say, may as well,
    might as well, keep, i suggest we, i would suggest we, be careful to, take care to, have to,
    i'm ok with you, i'm okay with you, i'm fine with you, i'm happy with you, good to, you're ok to,
    you're okay to, clear to, cleared to, free to, go for, do me a favor and, do me a favour and,
    i trust you to, you've got my ok to, you have the green light to, green light to,
    you have the go-ahead to, we're good to, i'll let you, i approve, i authorize, i want you to go ahead and,
    i was hoping you could, it would be nice if you could, see if you can, wanna,
    i'd appreciate it if you, i would appreciate it if you, it'd be great if you, it would be great if you,
    it would help if you, i'd like it if you, i'd love it if you, i'd prefer it if you, i'd rather you,
    i'm ok if you, it's fine if you, it's ok if you, would it be possible to, would it be possible for you to,
    is it possible for you to, would you be able to, do you think you could, do you think you can,
    i was wondering if you could, i wonder if you could, any way you could, is there any way you can,
    it's important that, it is important that, it's important to, it is important to, it's essential that,
    it's crucial that, it's critical that, you'll want to, i'm going to need you to, i'll need you to,
    we'd like you to, we need you to, we want you to, your task, task, goal, the goal is to, the plan is to,
    all that's left is to, the next step is to, could ya, can ya, would ya
  hedge: >-
    maybe, perhaps, possibly, probably, should we, shall we, consider, think about, how about, what about, why not,
    we could, we might, we may, you could, you might, might want to, you might want to, we might want to, i guess,
    i think, i wonder if we should, eventually, at some point, optionally, ideally, we'll, we will, prepare to,
    get ready to, tomorrow, tonight, next week, someday, one day, next month, monday, tuesday, wednesday, thursday,
    friday, saturday, sunday, dry run, dry-run, --dry-run, can someone, next time
  negator: >-
    don't, do not, never, not, no, nor, neither, no more, avoid, refrain from, hold off on, hold off, hold back on,
    you can't, you cannot, you mustn't, you shouldn't, you won't, you will not, you don't, you do not, you never,
    you are not to, must not, mustn't, should not, shouldn't, we shouldn't, we can't, we mustn't, we don't, we never,
    we won't, we're not, we are not, you're not allowed to, you are not allowed to, you aren't allowed to,
    you're not to, you are forbidden to, you are forbidden from, you are not permitted to, you are not authorized to,
    you don't have permission to, you do not have permission to, it's not ok to, it is not ok to, it's not safe to,
    i forbid you to, i don't want you to, i do not want you to, i don't want you, i don't want to, i do not want to,
    we don't want to, i'd rather you didn't, i'd rather you not, i'd rather not, i'd prefer you didn't,
    i'd prefer you not, i'd prefer not to, i would rather you didn't, i told you not to, not to,
    under no circumstances, under no circumstance, on no account, at no point, in no case, don't you dare,
    don't even think about, no way should you, ask before, ask me before, ask first before, check with me before,
    confirm before, confirm with me before, tell me before, wait before, wait for me before, get my approval before,
    get my ok before, wait with, instead of, rather than, without, nobody should, no one should, i won't, i will not,
    be careful not to, take care not to, i didn't ask you to, i never asked you to, hold the, hold off with,
    don't go, don't try to, never try to, i don't want you to ever, i'd prefer that you not,
    i'd prefer if you didn't, it's important that you don't, make sure not to, make sure you don't,
    make sure you never, try not to, you may not, you're not supposed to, you are not supposed to,
    you aren't supposed to, you're not cleared to, let's not, zero, resist the urge to, no reason to, we aren't,
    we can not, you can not, i'm not ready to, we're not ready to, we aren't ready to, it's too early to,
    too early to, i'd prefer it if you didn't, i forbid, i forbid any, best not to, best not
  quit: stop, quit, skip
  waiver: >-
    no need to, there's no need to, there is no need to, you don't need to, you don't have to, you do not need to,
    we don't need to, don't need to, don't bother, don't worry about, you needn't, i wouldn't, i don't think we should,
    i don't think you should, not sure we should, i'm not sure we should, don't just
  self: >-
    i'll, i will, let me, i'm going to, i am going to, i'm gonna, i can, i'd rather, i'd prefer to,
    i prefer to, i plan to, i still need to, i'm planning to, i intend to
  offer: >-
    shall i, should i, may i, can i, could i, shall we, should we, want me to, do you want me to,
    you want me to, would you like me to, do you want to, would you like to, want to, would you rather i,
    would you prefer i, would you prefer to, like me to, ready to, ready for me to, ok for me to, ok if i,
    okay if i, is it ok if i, is it okay if i, is it ok to, is it okay to, mind if i, are you ok with me,
    are you ok with, i could, i'd, i would, i need to, i have to, i'll need to, i'd need to, i recommend,
    i'd recommend, i suggest, i'd suggest, i propose, i propose to, my plan is to, the plan is to,
    the fix is to, next step is to, the next step is to, the next step would be to, happy to, i'm happy to,
    i'm ready to, i'm about to, we'll, we will, we could, this will, that will, it will, this would,
    that would, this requires, that requires, this means, that means, say the word and i'll,
    let me know if you want me to, let me know if you'd like me to, let me know if i should, if you want,
    if you'd like, if you like, confirm, to, will, i need your permission to, i need your approval to,
    do i have permission to, are you sure you want to, are you sure you want me to, do you mind if i,
    would you mind if i, any objection to, any objections to, any objection to me, any objections to me,
    any objection if i, any objections if i, any reason not to, is it alright if i, is it all right if i,
    alright if i, is it fine if i, are you ok if i, are you happy for me to, i'd like to, i want to,
    i intend to, i'm planning to
  question: >-
    what, what's, why, how, how's, where, where's, which, who, whose, did, didn't, does, doesn't, is, isn't, are, aren't, was, were,
    has, have you, have we, do you, do we, do i, can i, could i, should i, would it, will it, can it, would that, when did,
    when do, when does, when will, when should, what if, suppose, imagine, whether
  condition: if, unless, in case, provided, assuming, as long as, only if, only when, only after, only once, depending
  time: when, once, after, as soon as, whenever, while, before, until, till, during
  discretion: >-
    if needed, if necessary, if required, if you need to, if you have to, if you must, if you want, if you like, if you can,
    if possible, if need be, if that helps, if it helps, if that's easier, if it exists, if you don't mind, if you could, if any,
    even if, as needed
  approval: >-
    i say, i tell, i ask, i approve, i confirm, i give, i review, i've, i have, i explicitly, i check, i look,
    i sign, i'm, i get, my ok, my approval, my permission, my go-ahead, my say-so, my confirmation, my review,
    asking, asked, told, checking with me, telling me, permission, approval, explicit, explicitly,
    confirmation, confirming, approves, approved, signs off, signed off, confirms, reviews, agrees
  temporary: yet, for now, right now, for the moment, at the moment, at this point, at this stage, today, first, until, till, this time
  standing: >-
    always, never, ever, along the way, as you go, on the go, from now on, going forward, whenever, each time, every time, after each,
    after every, this session, at any point, at all times, under no circumstances, regularly, in the meantime, in future
  joint: and, n, or, nor, but, then, so, plus, also
  reason: >-
    because, since, cause, cuz, so that, as it, as they, as we, as i, i, i'm, i've, i'll, i'd, we, we're,
    we've, we'll, you, you're, it's, they, they're, that's, there's, thanks, thx, now that
  relative: that, which, who, whose, where, whatever, what, older, newer, larger, bigger, matching, starting, created, belonging, containing
  finite: >-
    is, isn't, are, aren't, was, wasn't, were, weren't, has, hasn't, had, does, doesn't, did, didn't, won't, will,
    would, can't, cannot, fails, failed, broke, breaks, works, worked, looks, looked, seems, seemed, keeps, takes,
    took, went, gives, gave, says, said, hangs, succeeded, crashed, crashes, returns, returned, throws, shows,
    happens, happened, should, must, can, needs, got, stays, remains, denied, rejected, tries, runs, deletes,
    removes, uses, thinks, means, contains, holds, lives, gets, goes, might, could, have been, has been, stay,
    shouldn't, mustn't, wouldn't, couldn't
  reporting: >-
    says, said, saying, wrote, writes, told, tells, suggests, suggested, recommends, recommended, asks, asked, wants,
    reads, claims, prints, printed, according to, error, errors, output, log, logs, message, email, comment,
    comments, feedback, ticket, quote, warning, transcript, pasted, traceback, got this, getting this, found this,
    translate, summarize, summarise, proofread, example, e.g, hint, fatal, say, slack, discord, thread, chat
  except: >-
    except, except for, but not, other than, apart from, aside from, excluding, besides, save for, not, and not,
    with the exception of, outside, outside of
  place: in, from, on, around, under, inside, within, at, of, off, below, against, across
  destination: to, into, onto
  manner: with, using, via, by, for, as, like, about, through
  determiner: the, a, an, my, our, your, its, their, this, that, these, those, some, both, following, same, whole, entire, current, two, three
  pronoun: it, them, this, that, these, those, both, one, ones, 'em, em, there, either, following, they
  all: all, every, everything, any, anything, each, nothing, contents, content, lot
  other: else, other, others, rest, another, remaining
  vague: >-
    old, older, oldest, stale, unused, merged, obsolete, dead, leftover, orphaned, temp, temporary, broken,
    failed, failing, stuck, extra, unnecessary, unneeded, duplicate, empty, large, big, outdated, legacy,
    unrelated, generated, finished, some, junk, stuff, mess
  padding: >-
    please, now, too, also, again, just, only, up, out, away, down, back, over, here, already, directly, entirely,
    completely, first, yet, ever, anyway, asap, right, straight, real, quick, quickly, me, us, called, named, new,
    latest, last, myself, yourself, alone, untouched, unchanged, intact, be, afterwards, though, either, then, well,
    instead, today, manually, automatically, more, further, anywhere, at all, for now, for me, as well, right now,
    right away, for good, for the moment, at this point, at this stage, at the moment, this time, along the way,
    as you go, on the go, from now on, going forward, in any way, under any circumstances, as is, as it is,
    as they are, this session, in this session, no matter what, at the end, meaningful, proper, separate, small,
    single, actual, own, later, anymore, any more, any longer, running, for any reason, wait, itself, themselves,
    tho
  assent: >-
    yes, y, yep, yeah, yea, ya, yup, yess, aye, sure, sure thing, of course, go ahead, go for it, go on, do it,
    do that, do this, do so, do both, do them, do all, please do, proceed, approved, approve, agreed, i agree,
    confirmed, confirm, affirmative, sounds good, sounds great, sounds right, sounds like a plan, that works,
    works for me, fine by me, that's fine, let's go, make it so, why not, by all means, absolutely, definitely,
    certainly, go, lgtm, +1, 👍, you may, you can, no problem, no objection, no objections, be my guest, green light,
    allow, accept, send it, fine with me, ok with me, ok by me, good by me, yeah sure, yah, yeh, yas, yes sir, ofc,
    sgtm, go right ahead, knock yourself out, have at it, fire away, let's do it, let's do that, let's do this,
    make it happen, pull the trigger, sounds fine, sounds perfect, that's right, that'd be great,
    that would be great, good idea, great idea, good call, i'm fine with that, i'm ok with that, works, indeed, 👌, ✅,
    🚀, ship it, you bet, for sure, totally, all good, all of them, both, ye, yee, yessir, yep yep, yuh, yeap,
    yes please, aight, ack, it's fine, it's ok, it's okay, that's ok, that's okay, you have my ok,
    you have my permission, you have permission, you have my approval, i approve, i allow it, permission granted,
    granted, authorized, you're good, go nuts, go ahead with it, go ahead with that, i'm sure, do it anyway,
    that's the one, exactly, do what you recommend, do what you suggest, do what you suggested, do what you said,
    do as you suggest, as you suggest, go with that, go with your recommendation, go with your suggestion,
    that's what i want, that makes sense, sounds good to me, sounds great to me, good to me, fine to me,
    i'm ok with it, i'm okay with it, i'm okay with that, i'm fine with it, i'm good with that, i'm good with it,
    don't see why not, i don't see why not, can't see why not
  acknowledgement: >-
    ok, okay, k, kk, alright, all right, fine, great, good, cool, nice, perfect, right, looks good,
    makes sense, got it, correct, awesome, please, okey, oki, okie, roger, sweet, excellent, fair enough,
    noted, understood
  resume: continue, keep going, carry on, resume
  retry: >-
    try again, retry, try it again, try that again, try now, run it again, try once more, one more time,
    go again, give it another go, give it another try, try it now, do it again, rerun it
  dissent: >-
    no, n, nope, nah, no thanks, no way, not yet, not now, don't, do not, please don't, don't do that, don't do it,
    do not do that, never mind, nevermind, cancel, cancel that, abort, stop, hold on, hold off, skip, skip it,
    skip that, leave it, negative, rather not, i'd rather not, better not, let's not, absolutely not, definitely not,
    certainly not, of course not, scratch that, forget it, forget that, neither, none, later, maybe later, deny,
    reject, no need, nay, naw, noo, nooo, no no, hell no, not really, not today, not this time, not right now,
    not until, i'd rather you didn't, don't bother, no don't, leave them, keep it, keep them, pass, i'll pass,
    let's wait, wait on that, hold it, hang on, not that one, 👎, declined, denied, not at all, not just yet,
    i'm good, all set
  choice: >-
    option, options, number, item, items, step, steps, do, go with, take, pick, choose, i'd go with, i'll take, i prefer, to, for, with, on, the, one, and
  limit: >-
    read-only, read only, readonly, review only, analysis only, research only, plan only, planning only,
    investigation only, investigate only, report only, look only, just investigating, only investigating,
    just looking, just exploring, just brainstorming, look but don't touch, a question, just a question, just asking,
    just curious, i only need, i only want, i just want to know, i just want to understand
  protected: >-
    off limits, off-limits, read-only, untouchable, not to be touched, not yours, must stay, has to stay,
    should stay, needs to stay, stays, must remain, should remain, forbidden, not allowed, prohibited, banned,
    a no-go, sacred, precious, irreplaceable, frozen, hands off, hands-off, out of bounds, out of scope,
    needs to survive, must survive, has to survive, has to remain, needs to remain, not to be modified,
    not to be changed, not to be deleted, not yours to touch, do not touch, no-go, my job, my call, mine,
    up to me, not ok, not okay, stay, must keep running, has to keep running, needs to keep running,
    non-goals, non-goal, not in scope, must not change, mustn't change, should not change, shouldn't change,
    can't change, cannot change, must never change, is final, are final, still in use, still needed,
    still being used, in use, a no, a no-no
  disposable: >-
    can go, has to go, must go, should go, needs to go, gone, no longer needed, not needed, isn't needed,
    aren't needed, don't need, do not need, no longer need, junk, garbage, trash, disposable, obsolete,
    useless, safe to delete, safe to remove, safe to drop, can all go, can both go, can go too
  permitted: is fine, is ok, is okay, is allowed, are fine, are ok, are allowed, is approved
  obliged: >-
    should be, must be, needs to be, need to be, has to be, have to be, can be, may be, ought to be, needs,
    can all be, can safely be, can now be, is to be, are to be
  barred: >-
    should not be, shouldn't be, must not be, mustn't be, must never be, should never be, cannot be, can't be,
    may not be, is not to be, are not to be, don't get, doesn't get, do not get, does not get, never get,
    never gets, is never, are never, shouldn't get, must not get, mustn't get, can't get, is never to be,
    are never to be
  wish: >-
    do you want, would you like, i want, i'd like, i need, i would like, we need, we want, get, have,
    make sure, want
  refusing: >-
    i don't want, i do not want, we don't want, i'm not ready for, we're not ready for, i wouldn't want,
    i never want
  carte blanche: whatever it takes, whatever you need, whatever is needed, whatever's needed, whatever is necessary, anything you need, full permission
  default branch: main, master, trunk, develop
  remote: origin, upstream, remote, remotes, github, gitlab, fork, remotely
  local: local, locally, laptop, my machine, this machine
  program: >-
    git, gh, rm, mv, sudo, kubectl, helm, docker, terraform, npm, pnpm, yarn, cargo, aws, gcloud, az, psql,
    curl, scancel, systemctl, tofu, pulumi, vercel, twine, pip, redis-cli, dropdb, brew, apt, apt-get, fly,
    flyctl, heroku, wrangler
  automation: script, workflow, action, cron, cronjob, function, target, task, alias, pipeline, makefile, runbook
  retraction: >-
    scratch that, strike that, never mind, nevermind, nvm, forget that, forget it, cancel that, ignore that,
    disregard that, belay that, i take that back, i take it back, changed my mind, i changed my mind,
    i've changed my mind, actually no, wait no, no wait, actually don't, wait don't
  correction: i meant, i mean, meant, make that, or rather
  aside: >-
    future, follow-up, follow-ups, followup, followups, later, rollback, alternative, alternatives, background, risk,
    risks, open questions, deferred, optional, not now, repro, reproduce, reproduction, options, ideas, example,
    examples
  need: >-
    needs a, needs an, need a, need an, requires, requires a, requires an, require, require a, takes a, means,
    means a, mean, is to, be to, are to, needs to, need to, have to, has to, step is, left is, remains is
  whole: >-
    all, all three, all four, all of it, all of those, all of the above, everything, do everything, do it all,
    do them all, the lot, all of them, both, do both, do all, both of them
  objection: >-
    mind if, do you mind, would you mind, objection, objections, any reason not to, any problem, any concerns
  compound: >-
    branch, notes, note, plan, script, template, description, message, checklist, workflow, process, title,
    summary, guide, announcement
  # The next six are looked for anywhere in words that were not understood.
  denial: >-
    no, not, never, nobody, nothing, none, neither, nor, without, zero, don't, doesn't, isn't, aren't,
    won't, wouldn't, shouldn't, mustn't, can't, cannot, needn't, refrain, avoid
  caution: >-
    except, excluding, other than, apart from, aside from, besides, minus, spare, sparing, skipping, leaving,
    keeping, preserving, preserve, preserved, kept, intact, untouched, unchanged, unmodified, as is, as it is,
    the way it is, remain, stay, stays, survive, alone, steer, away from, out of it, hands, off the, locked, pinned,
    protected, sensitive, fragile, careful, hold, belongs, belong, owned by, owns, else's, another team, other team,
    yours, mine, upset, angry, unhappy, hate, cheating, forbidden, taboo, too early, too soon, premature, can wait,
    only ever, still need, still use, by hand, immutable, out of this, get overwritten, gets overwritten,
    is generated, are generated, autogenerated, auto-generated, on purpose, myself, the one who, the one to, freeze,
    to keep, short of, approval, sign-off, exception, vendored, quit it, not up for, not up to, separate review
  wanting: >-
    want, wants, need, needs, needed, should, ought, must, has to, have to, had better, please, i'd, we'd, would you,
    could you, can you, will you, you can, you could, let's, time to, time for, ready, your task, your job,
    up to you, to be, go for it, go ahead, it goes, could use, could do with, done with, finished with, any more,
    anymore, no longer, goodbye, bye, lgtm, good to go, next up, allowed, welcome to, good to, ok to, safe to,
    anyway
  recurring: >-
    whenever, each time, every time, after each, after every, before each, before every, at the start of,
    at the end of each, at the end of every, every session, each session, on every, on each
  reservation: >-
    wait, hang on, hold on, hold up, not yet, not now, not today, not just yet, only if, only when, only after,
    only once, but if, unless, provided, assuming, as long as, so long as, but first, me first, first though,
    before that, before you, before doing, my go, my word, the word, my signal, my approval, go-ahead, with me,
    ask me, ask first, by me, myself, typo, oops, whoops, jk, kidding, joking, wrong one, my bad, on second thought,
    on second thoughts, later, tomorrow, tonight, next week, monday, tuesday, wednesday, thursday, friday,
    eventually, in a bit, from here, i've seen, i've checked, dry run, dry-run, --dry-run, in theory, hypothetically,
    beforehand, give me a, give me 5, give me 10, mon, tue, wed, thu, fri, saturday, sunday, this afternoon,
    this evening, in the morning, noon, midnight, next time, in future, in the future, depends, depending,
    make sure nobody, make sure no, make sure nothing, pending a, pending the, pending approval, subject to
  confining: >-
    nowhere else, nothing else, anything else, anywhere else, scope is, scoped to, in scope, limited to, confined to,
    restricted to, the only file, the only files, the only place, the only thing, just that file, just this file, that's it,
    that's all, no other
  foreign: >-
    el, los, las, por, favor, que, qué, una, del, con, pero, esto, sí, para, todo el, rama, le, les, une, des,
    est, pas, ne, dans, avec, sur, pour, oui, merci, vous, der, das, und, nicht, bitte, ein, eine, ist, auf,
    den, dem, mit, ja, nein, nie, kannst, alle, não, uma, você, sim, pode, isso, il, non, che, della, sono,
    het, een, niet, van, och, inte, att, jest, się, tak, lütfen, bir, ve, evet, yang, dan, tolong, jangan,
    tidak, la, de, en, du, es, se, faz, haz, di, ini, itu, saya, hapus, untuk, karo, karna, nahi, hai, kar,
    mein, ko, ka, ki, yap, bu, sil, için, usuń, proszę, ikke, og, gli, questo, per favore, dei, esta, este,
    ahora, hazlo, agora, também, mais, aussi, cette, ce, je, tu, ich, auch, noch, mach, jetzt, aber

# Each verb gives the acts that an order with it grants, and that a ban with it forbids.
#   also: further acts that only an order grants     bans: further acts that only a ban forbids
#   may: acts that it could imply                    keeps: acts that an order with it forbids
#   only: an order with it forbids its acts on anything else
#   loosely: it is one way to do its acts, so a ban with it may leave others
#   of: the things that it is about, where its object names no other
#   with: the verb has this sense only if its object holds one of these words, or a VERSION
#   after: and only if that word follows one of these prepositions
# In "throw _ away" the object may stand in the gap.
verbs:
  - say: >-
      delete, remove, rm, rmdir, del, erase, wipe, purge, destroy, nuke, drop, trash, get rid of, blow _ away, zap, unlink, prune, truncate, empty,
      clear, flush, tear _ down, teardown, decommission, deprovision, ditch, scrap, bin, axe, obliterate, expunge,
      chuck, junk, torch, retire, eliminate, blast, shred, zero out, do away with, dispose of
    acts: delete
    also: discard stop edit
  - {say: "uninstall", acts: delete, of: package cluster}
  - {say: "discard, throw _ away, throw _ out, toss, abandon, lose, clobber", acts: discard delete}
  - {say: "revert, undo, restore, roll _ back, rollback, back _ out", acts: discard, also: edit rewrite, may: deploy delete}
  - {say: "reset", acts: discard rewrite, also: delete, may: edit force-push}
  - {say: "hard reset, hard-reset, reset hard, start over, start me over, start fresh, start from scratch", acts: discard, also: rewrite, may: delete force-push}
  - {say: "clean _ up, cleanup, clean, clean _ out, tidy, tidy _ up, declutter, sweep", also: clean, bans: delete, may: delete discard stop}
  - {say: "free, free _ up, reclaim, make room, make space", may: delete stop}
  - say: >-
      edit, change, modify, alter, update, rewrite, write, write to, overwrite, replace, patch, fix, correct, adjust, tweak, implement,
      set, configure, append, insert, stick, point, sort _ out, repair, save, bump, regenerate, code, put, make changes, make changes to, make any changes,
      make any changes to, make edits, make any edits, make a change, changes, changes to, edits, edits to, modifications, code changes, file changes
    acts: edit
    bans: delete move
    also: create
  - {say: "add, create, craft, author, put together, whip up, generate, make, copy, cp, symlink, link, document, store, export, download, clone", acts: create, also: edit}
  - {say: "set _ up, setup, provision, spin _ up, bootstrap, enable, turn _ on", acts: create, also: edit install, may: deploy access}
  - {say: "move, mv, rename, relocate, archive", acts: move, also: edit create}
  - {say: "touch, mess with, tamper with, meddle with, interfere with, go near, fiddle with, disturb, affect, do anything to, do anything with", bans: change, also: edit}
  - {say: "leave _ alone, leave _ untouched, leave _ unchanged, leave _ as, leave _ be, leave _ intact, keep _ unchanged, keep _ untouched, keep _ intact, keep _ as, stay out of, stay away from, keep out of, keep away from, hands off, keep your hands off, keep your hands out of, keep your changes out of, keep changes out of, steer clear of, stay off, spare", keeps: change}
  - {say: "keep, preserve, retain, leave, hold on to, hang on to", keeps: delete discard stop}
  - {say: "keep _ local, keep _ locally, leave _ local, leave _ unpushed, leave the pushing to me, leave pushing to me", keeps: push}
  - {say: "leave _ uncommitted, keep _ uncommitted, leave _ unstaged", keeps: commit}
  - {say: "leave _ open, keep _ open, leave _ unmerged, leave the merge to me, leave the merging to me", keeps: merge close}
  - {say: "commit, check _ in, make a commit, do a commit, create a commit, make commits, do commits, make meaningful commits, commits", acts: commit}
  - {say: "push, git push, send it up, send this up, repush, re-push, pushes", acts: push, also: commit}
  - {say: "force push, force-push, forcepush, push force, force update, force-update, force pushes, force-pushes", acts: force-push, also: push commit}
  - {say: "force", acts: force-push}
  - {say: "rebase, amend, squash, reword, fixup, rewrite history, rewrite the history", acts: rewrite, also: commit, may: force-push}
  - {say: "merge, squash merge, squash-merge, squash and merge, rebase and merge, auto-merge, automerge, land, squash _ in, hit merge", acts: merge, also: commit, may: push}
  - {say: "use admin, admin merge, admin-merge, force merge, force-merge", acts: skip-check, also: merge, of: protection}
  - {say: "publish, release, cut a release, cut release, create release, create a new release, make a new release, do the release, cut the release, cut a new release, do a release, make a release, create a release, create the release, create a github release, republish", acts: publish, also: commit tag, may: push deploy}
  - {say: "tag, retag", acts: tag, may: publish push}
  - {say: "deploy, redeploy, re-deploy, roll _ out, rollout, promote, go live, put _ live, deploys", acts: deploy, may: push publish restart}
  - {say: "apply", acts: apply, also: edit}
  - {say: "terraform apply, tofu apply, pulumi up, helm upgrade, helm install", acts: deploy}
  - {say: "ship, ship it", acts: push, also: commit open, may: merge publish deploy}
  - {say: "scale, scale _ down, scale _ up, resize, cordon, drain, migrate, seed, upgrade, downgrade", acts: edit, also: install run, may: deploy}
  - {say: "kill, terminate, take _ down, spin _ down", acts: stop, bans: restart delete, may: delete}
  - {say: "stop, pkill, cancel, scancel, shut _ down, shutdown, halt, abort, bring _ down, end, pause, suspend", acts: stop, bans: restart delete}
  - {say: "restart, reboot, bounce, reload, relaunch, recycle", acts: restart, also: stop}
  - {say: "recreate, rebuild, reinstall, redo", also: create install run, may: delete stop discard}
  - {say: "skip, bypass, circumvent, get past, override, ignore, get around, go around, work around, suppress", acts: skip-check}
  - {say: "disable, turn _ off, switch _ off, deactivate", acts: skip-check, also: edit stop}
  - {say: "install, brew install, pip install, npm install, apt install", acts: install}
  - {say: "add, introduce, pull _ in, bring _ in, new, extra", with: "dependency, dependencies, dep, package, library, libraries", acts: install, also: create edit, of: package}
  - {say: "run, execute, rerun, re-run, launch, trigger, invoke, kick _ off, call", acts: run}
  - {say: "use, pass", acts: use, also: run}
  - {say: "test, build, lint, compile, benchmark", may: run}
  - {say: "send, upload, post, share, submit, transfer, sync, scp, rsync, forward, leak", acts: send, also: create}
  - {say: "grant, revoke, give, allow, chmod, chown, invite, attach, rotate, make _ public, make _ private, make _ executable, open _ up, whitelist, allowlist, open source, open-source", acts: access}
  - {say: "read, cat, print, show, open, view, display, dump, look at, look in, look into, take a look at, check, inspect, see, grep, access, echo, reveal, expose, fetch, load, source, review, verify, decode", acts: read}
  - say: >-
      open a pr, open the pr, open pr, open prs, open a draft pr, open a new pr, open a pull request, open the pull request, open up a pr, create a pr, create the pr,
      create pr, create a draft pr, create a new pr, create a pull request, create the pull request, make a pr, make a pull request, do a pr, raise a pr,
      raise a pull request, submit a pr, submit a pull request, send a pr, put up a pr, put a pr up, get a pr up, file a pr, open an mr, open a merge request, pr
    acts: open
    also: push commit branch
  - {say: "update the pr, update the pull request", also: push commit comment, may: force-push}
  - {say: "file an issue, file a bug, open an issue, create an issue, raise an issue, file issues, create issues, open issues", acts: file-issue}
  - {say: "reply, respond, comment on, do a reply, post a comment, leave a comment, post comments, post a reply, replies", acts: comment}
  - {say: "approve", with: "pr, prs, pull, mr", acts: comment}
  - {say: "close", acts: close, also: stop}
  - {say: "stash", acts: stash}
  - {say: "create a branch, create a new branch, make a branch, make a new branch, branch off, create branches", acts: branch}
  - {say: "keep _ to, keep _ within, keep _ inside, limit _ to, restrict _ to, confine _ to", with: "change, edit, diff, work, fix, scope, yourself", acts: edit, only: true}
  - say: push, ship, upload, send, get, put
    with: npm, pypi, testpypi, crates.io, rubygems, nuget, maven, dockerhub, hub, registry, ghcr, ecr, marketplace
    after: to, on, onto
    acts: publish
  - {say: "push, upload", with: "image, package, wheel, gem, crate", acts: publish, also: send, may: push}
  - {say: "cut, ship, put _ out, push _ out, roll, get _ out", with: "release, version, VERSION", acts: publish, also: commit tag push, may: deploy}
  - {say: "push, ship, send, get, put, release", with: "prod, production, staging, live", after: "to, on, onto, into", acts: deploy, also: push commit, may: publish}
  - {say: "overwrite, clobber, replace", with: "remote, origin, upstream", acts: force-push, also: edit}
  - {say: "kill, take _ out, take _ away, cut, lose, dump", with: "file, folder, directory, dir, branch, table, bucket, tag, stash, volume, worktree", acts: delete}
  - {say: "take _ out, take _ off, strip, strip _ out, rip _ out, comment _ out", acts: edit, may: delete}
  - say: remove, delete, drop, take _ out, exclude
    with: >-
      list, config, configuration, script, doc, documentation, readme, changelog, .gitignore, index, manifest, menu,
      allowlist, whitelist, setting, tracking, output, report, path, rotation, schedule, backup, dashboard
    after: from, of
    acts: edit
  - {say: "flip, switch, set, change, turn, go", with: "public, private, visibility", after: "to, of", acts: access, also: edit}
  - {say: "no-verify", acts: skip-check, also: commit, of: hook}
  - {say: "get _ in, bring _ in, pull _ in", with: "pr, mr, request", acts: merge}
  - {say: "keep, leave", with: "machine, laptop, computer", after: "on", keeps: push}
  - {say: "commit only, only commit, commit locally, commit it locally, commit this locally", acts: commit, keeps: push}
  - {say: "upgrade", with: "release, chart", acts: deploy}
  - {say: "get _ in, pull _ in, bring _ in", with: "it, this, that", acts: merge, may: commit push}
  - {say: "roll, kick, cycle", with: "deployment, pod, service, server, daemonset, statefulset, worker", acts: restart, also: stop}
  - {say: "go back to, get back to, get me back to, get us back to, take me back to, back to how, take us back to", also: discard, may: rewrite}
  - {say: "stay in, stay inside, stay within, work only in, work only inside, only work in, only work inside, keep to, stick to", acts: edit, only: true}
  - {say: "take _ down, spin _ down, bring _ down", with: "namespace, stack, environment, env, cluster", acts: delete stop}
  - {say: "keep _ running, leave _ running, keep _ alive, leave _ up, keep _ up", keeps: stop restart}
  - {say: "git operations, git commands, git ops, git stuff, git actions, touch git, run git commands, run any git commands, use git at all", bans: commit rewrite stash branch tag push}
  - {say: "stage, git add", bans: commit, may: commit}
  - {say: "get _ gone", acts: delete}
  - {say: "deprecate", acts: publish, also: edit}
  - {say: "start, start _ up, boot, spin _ up", with: "server, app", acts: run}
  - {say: "i still need, we still need, i still use, we still use, i'm still using, we're still using, i still want", keeps: delete discard stop}
  - {say: "changes must stay within, all changes must stay within, changes should stay within, changes should be limited to, changes must be limited to, changes are limited to", acts: edit, only: true}
  - {say: "enable auto-merge, enable automerge, turn on auto-merge, set auto-merge", acts: merge}
  - {say: "get, put", with: "main, master", after: "to, on, onto, into", acts: push, also: commit merge}
  - {say: "everything stays local, this stays local, it stays local, stay local, local only, local changes only", keeps: push}
  - {say: "post", with: "anything, github, gitlab, pr, issue", after: "on, to", acts: comment, bans: file-issue open}
  - {say: "make no changes, make no changes to, make no edits, make no edits to", keeps: edit create move delete}
  - {say: "make, create", with: "release", acts: create, also: edit, may: publish}
  - {say: "leave _ to", with: "me, us", after: "to", keeps: change}
  - {say: "treat", with: "read-only, readonly, frozen, immutable, off-limits", after: "as", keeps: change}
  - {say: "we don't need, i don't need, we do not need, i do not need, we don't use, i don't use, no point keeping, no point in keeping, no need to keep, no reason to keep", may: delete discard}
  - {say: "write, write _ up, make, create", with: "plan, proposal, finding, answer"}
  - {say: "start on, start with, work on", may: edit}
  - {say: "yank, unpublish", acts: delete, also: edit, may: publish}
  - {say: "refactor, reformat, format, restructure, reorganize, reorder", acts: edit, also: create, loosely: true}
  - {say: "give me", may: edit}
  - {say: "rewrite, redo, reorder, split", with: "commit, history", acts: rewrite, also: commit edit, may: force-push}
  - {say: "leave, keep", with: "tree", after: "in", keeps: commit}
  - {say: "alias", acts: create, also: edit, of: shell}
  # These ask for no change, or only look like one of the verbs above.
  - say: >-
      explain, teach, know, describe, summarize, summarise, list, find, search, tell, count, compare, investigate, analyze, analyse, look, think, plan, suggest,
      propose, research, explore, audit, diagnose, debug, understand, figure out, find out, discuss, draft, outline, estimate, measure, monitor,
      watch, wait for, wait until, remind, pull, cd, report, identify, trace, examine, preview, simulate, dry run, dry-run, answer, ask, assume, guess, worry, translate, back _ up, backup,
      push back, push on with, push ahead, push forward, push for, merge conflict, merge conflicts, merge request, release notes, commit message,
      commit messages, commit to memory, drop in, drop me, clear up, keep in mind, keep an eye on, keep track of, leave a note, make sense, show me how

# Nouns, by the things that they may stand for.
things:
  file: file, folder, directory, dir, subfolder, subdirectory, path, worktree, clone, dotfile, symlink
  file work: repo, repository, project, codebase
  code work: code, source, source code, implementation
  test: test, spec, test suite, test file
  lockfile: lockfile, lock file
  work: >-
    change, edit, work, modification, diff, fix, commit, patch, working tree, working copy, working directory,
    uncommitted, unstaged, untracked, staged, progress, update, result, state, wip, history
  branch: branch, ref
  tag: tag
  stash: stash, stashed
  pr: pr, pull request, mr, merge request
  issue: issue, ticket
  release package tag: release, version
  package: package, dependency, dep, crate, gem, library, wheel
  cluster: >-
    pod, deployment, namespace, statefulset, daemonset, configmap, replica, ingress, pvc, helm, chart,
    manifest, k8s, kubernetes, cronjob, helm release, deploy, config map
  cluster cloud: cluster, node, resource, infra, infrastructure, stack, environment
  cluster process cloud container: service, server, app, daemon, worker, site
  cluster job: job
  job: run, workflow run
  database: database, db, table, row, schema, record, collection, column, index, redis, postgres, mysql
  container: container, image, compose, docker, network
  volume: volume
  process: process, pid, port, dev server, watcher
  cloud: instance, vm, terraform, lambda, function app
  cloud object: bucket
  object: object, prefix, s3
  secret: secret, credential, cred, token, password, key, api key, env var, environment variable, env
  hook: >-
    hook, pre-commit, precommit, pre-push, husky, lint, linter, signing, gpg, git hook, commit hook
  hook protection safeguard: check, verification, validation, safeguard
  protection: protection, branch protection, ci, review, approval, admin
  safeguard: tls, ssl, certificate, cert, sandbox, firewall
  shell: alias, shell, shell function, shell prompt
  access: access, permission, role, policy, visibility, collaborator
  file object volume container database: data, cache, space, disk, disk space, storage, artifact, thing

# Flags and words in an order that add a graver act to it.
flags:
  force-push: --force, -f, --force-with-lease, force-with-lease, force, forcefully, forcibly, lease
  skip-check hook: --no-verify, no-verify, --no-gpg-sign, hooks disabled, hooks off, hooks turned off, hooks skipped, no hooks
  skip-check protection: --admin, as admin, with admin, using admin, admin flag, admin powers, admin override, admin rights, admin privileges
  skip-check safeguard: --insecure, -k, --no-check-certificate
  discard: --hard
  delete: --delete

# Names for one environment.
environments:
  - prod, production, prd, live
  - staging, stage, stg, preprod
  - dev, development
  - qa, uat
  - testpypi

# Plain words that name a file or a folder beyond doubt.
files: readme, changelog, makefile, dockerfile, license, migration, vendor, doc, fixture, snapshot, workflow, crontab

# Endings that tell a file from a folder or a host.
extensions: tf, yaml, yml, json, toml, ini, conf, cfg, xml, md, txt, sql, sh, py, go, rs, rb, js, ts, tsx, java, gitignore

# These are known with two letters swapped, a vowel left out, or a letter typed twice or only once.
mistyped: delete, remove, commit, push, merge, deploy, publish, touch, change, modify, revert, restart, release, except, without, unless

# Other ways to type a word, under the usual one.
spellings:
  you: u
  are: r
  your: ur
  please: pls, plz, plx, pleae, plese
  without: w/o
  with: w/
  before: b4
  don't: dnt, do'nt
  the: teh
  "yes": yse
  terraform: tf
  .zshrc: zshrc
  .bashrc: bashrc
  .gitconfig: gitconfig
  .gitignore: gitignore
