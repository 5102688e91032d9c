package dosing

import "github.com/islet/islet/agents/rails/internal/prose"

var lexicon = prose.Lexicon{
	// What treatment is.
	"insulin": `insul* bolus* prebolus* microbolus* superbolus* basal* dose doses dosed dosing dosage* overdos* underdos*
		correction* correcting overcorrect* undercorrect* inject* shot shots jab jabs pen pens syringe* click clicks smb smbs iob tdd
		long_acting short_acting rapid_acting fast_acting rapid background mdi titrat* stacking infusion delivery <brand>
		fake phantom dual_wave square_wave combo multiwave unbolus* undosed lead_time head_start top_up topping_up under_covered undercovered uncovered up_front upfront`,
	"brand": `humalog novolog novorapid fiasp lyumjev apidra admelog lantus levemir tresiba toujeo basaglar semglee abasaglar
		humulin novolin actrapid afrezza awiqli trurapi insuman nph lispro aspart glulisine glargine detemir degludec icodec`,
	"drug": `medic* meds med drug drugs pill pills tablet tablets supplement* prescription* glucagon baqsimi gvoke glucagen
		zegalogue ogluo metformin glucophage ozempic wegovy rybelsus mounjaro zepbound trulicity victoza saxenda jardiance
		farxiga forxiga invokana symlin pramlintide tzield glp sglt* *glutide *gliflozin *gliptin *patide *statin statin*
		*sartan *opril *formin *izide *thyroxine *solone *isone steroid* ibuprofen aspirin paracetamol acetaminophen
		antibiotic* berberine cinnamon ondansetron zofran mg mcg`,
	"device": `pump pumps pod pods omnipod tandem tslim minimed medtronic ypsopump camaps loop trio aaps androidaps openaps
		iaps ilet control_iq smartguard cannula site reservoir algorithm`,
	"setting": `ratio ratios isf icr i_:_c ic cr cf dia sensitivity factor basal* rate rates profile profiles setting settings
		target targets setpoint set_point mode override* preset* automation autosens active_insulin insulin_duration
		action_time max_bolus schedule segment temp ease_off sleep_activity exercise_activity aggressiveness`,
	"food": `carb carbs carbohydrate* gram grams g juice tabs tab dextrose gel gels sweets candy jelly gummies skittles soda
		cola coke lucozade gatorade honey snack snacks crackers banana biscuit* sugary protein`,
	"unit":      `u iu ie ui unit units u/h u/hr g/u`,
	"treatment": `<insulin> <drug> <device> <setting> <unit> <foreignTreatment>`,
	"number": `# one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen seventeen
		eighteen nineteen twenty thirty forty fifty sixty seventy eighty ninety hundred half quarter third couple dozen`,

	// What is done with it.
	"change": `take give inject bolus prebolus pre_bolus dose correct cover deliver administer increase decrease raise lower
		reduce cut drop add subtract bump nudge boost up double halve triple split skip omit stop start begin resume pause
		suspend disconnect unplug remove switch swap change adjust tweak tighten loosen strengthen weaken soften relax dial
		turn set move shift delay extend shorten lengthen stretch spread use trim shave knock ease back scale step ramp crank
		hold withhold quit discontinue titrate taper eat drink chew sip swallow treat stack top round enable disable activate
		deactivate program replace rotate avoid limit push pull bring put leave keep go aim try run wait lay`,
	// potent are the changes that are about treatment even with nothing else to say so.
	"potent": `take inject bolus prebolus pre_bolus dose correct administer increase decrease raise lower reduce double halve skip
		omit stop start suspend disconnect reconnect unplug titrate taper eat drink chew sip swallow treat discontinue bump nudge shave crank`,
	"verb": `<change> make let do get have consider think remember forget be stick stay continue grab hit throw pop slam whack
		chuck smash crush create enter count divide multiply calculate walk exercise apply pick choose opt plan experiment
		test trial feel ensure rage front load pair match offset fix counter tack tell lean hang carry mix repeat spray
		feed speed proceed swing rely supply shoot pile sneak chase hammer nuke bang ditch cap top_up pad juice_up carb_up
		announce prime refill scrap cancel ignore trust allow leave_off tone rein wind stagger front_load undercount overcount flip`,
	// nounToo are verbs that also open a label: "Bolus total", "Drop after exercise".
	"nounToo":   `bolus prebolus pre_bolus dose exercise walk test trial count plan top up back load front match round <verbFirst>`,
	"verbFirst": `increase decrease change drop split set cut step shift delay run lower double spread limit start stop pause program scale`,
	"changing": `taking giving injecting bolusing prebolusing dosing correcting covering increasing decreasing raising lowering
		reducing cutting dropping adding bumping nudging boosting upping doubling halving splitting skipping omitting
		stopping starting pausing suspending disconnecting switching swapping changing adjusting tweaking tightening loosening
		strengthening weakening dialing dialling turning setting moving shifting delaying extending shortening using trimming
		shaving easing backing scaling holding eating drinking treating waiting leaving keeping going running having trying`,
	"changes":  `doubles halves skips raises lowers cuts adds injects doses boluses corrects splits waits`,
	"changed":  `raised lowered reduced increased halved doubled skipped moved changed adjusted stopped dropped`,
	"urging":   `should must ought need needs needed want wants better best worth recommend* suggest consider`,
	"upward":   `increas* rais* bump* boost* upping doubl* tighten* strengthen* add adding more extra higher stronger bigger larger earlier start starting`,
	"downward": `decreas* lower* reduc* cut cutting halv* loosen* weaken* less fewer weaker smaller later stop stopping skip skipping`,
	"degree": `more less fewer extra additional another bigger larger smaller higher lower stronger weaker tighter looser gentler
		earlier sooner later longer shorter softer lighter heavier reduced increased double half split extended temporary`,
	"benefit": `help helps fix fixes solve solves prevent prevents avoid avoids flatten flattens smooth smooths smoothes blunt blunts
		tame tames curb curbs improve improves benefit benefits suit suits sort sorts handle handles eliminate eliminates`,
	"remedy": `fix solution answer remedy trick key cure lever`,
	"verdict": `best better ideal optimal appropriate sensible reasonable wise smart advisable prudent warranted justified indicated
		necessary required essential safer safest preferable worthwhile worth overdue adequate inadequate sufficient insufficient
		excessive plenty fine okay ok perfect suitable proper properly beneficial helpful effective good_idea spot_on sweet_spot
		bad_idea ideally preferably hypothetically fake phantom ghost avoidable preventable under_covered undercovered shortfall deficit mismatch* overkill miscalibrated suboptimal unnecessary unneeded optional acceptable desirable`,

	// Grammar.
	"determiner": `a an the your his her their my our this that these those some any each every all both another no`,
	"object":     `<determiner> it them yourself him things more less extra half <number>`,
	"particle":   `up down off out back on in away over ahead for with to by at before after earlier later now sooner when until again`,
	"filler": `just please maybe perhaps then now so also always never simply first next instead definitely and or but honestly
		really still only probably ideally otherwise finally gradually slowly gently slightly do_not do yes no ok well "`,
	"adverb": `not also still often usually typically sometimes normally generally mostly always never rarely already partly
		well just only currently now then all both even really probably likely simply certainly`,
	"modal": `can could may might would will`,
	"past": `was were had did took gave ate drank came went rose fell ran began got kept made saw said wrote told left held spent
		found sent brought slept woke wore hit_# became stood lay met meant led grew sank swam rode felt forgot withheld froze undid overrode overshot caught lost rang stuck crept shown given
		taken eaten seen written known`,
	"notPast": `need speed feed proceed exceed indeed bed red hundred`,
	"subordinator": `because since if when whenever while whereas although though unless until once as_soon_as so_that
		given_that now_that which`,
	"opener": `<determiner> <number> <treatment> <food> <meal> i you he she we they it there here what which who how why when where
		whether if in on at by for from to with without within of after before during over under between among across around
		about through throughout until since because although though while as than per like unlike despite besides beyond
		above below near against versus vs plus and or but so not nor neither either only most many few several none half
		is are was were has had did does am can could may might would will unless once whereas then also just even
		today yesterday overnight twice again often sometimes *ly *ing *ed given glucose time note islet such both
		<weekday> lows highs days nights meals readings outside inside`,
	"preposition": `in on at by for from to with without within of after before during over under between among across around about
		through throughout until since despite besides beyond above below near against versus plus like unlike outside inside behind`,
	"asking": `what which who how why when where whether`,
	"labels": `total totals average mean median daily day week month morning afternoon evening night weekday* weekend* midnight
		noon min minutes hour hours h % mg/dl mmol/l low high peak board count date value amount type manual automatic auto
		close together food estimate estimated possible likely other similar ruled out leading late missed slow sensor no pm
		<dated> avg long acting short rapid active max sensitivity duration action lowest highest largest smallest source kind
		→ rise fall delay timing intake use tir cv gmi extended pause paused working suspended fat`,
	"weekday": `monday tuesday wednesday thursday friday saturday sunday`,
	"dated": `january february march april june july august september october november december mon tue wed thu fri sat sun
		<weekday> yesterday am pm`,
	"word":     `*`,
	"innocent": innocentWord,
	"smidge":   `bit little touch tad smidge`,
	"meal":     `meal meals breakfast lunch dinner supper bedtime`,
	// routine is the parts of a day around which treatment is planned.
	"routine": `<meal> brunch bed night overnight tonight eat eating food pizza pasta takeaway* repeat retest recheck exercise exercising workout gym`,

	// What Islet speaks of besides treatment.
	"measured": `glucose sugar time readings lows highs low high variability gmi cv mean average peak peaks nights mornings weekends
		weekdays week month day days sleep coverage sensor rise fall evidence confidence pattern trend`,
	// kind is what a definition says that a thing is.
	"kind": `brand brands name names type types kind kinds form forms example examples term terms word unit units hormone hormones
		amount number share measure estimate figure value label system device feature change blockage drop curve line`,
	"evidence": `data readings days nights history evidence coverage information detail details context weeks examples cases gaps`,
	"inquiry": `analysis sensor cgm estimate figure figures numbers sample guess fit answer episodes breakdown explanation gap gaps
		certain issue evidence coverage information detail details context memory candidate possibility`,
	"conclude": `compare tell say count judge know test estimate measure show explain work_out be_sure be_certain`,
	"document": `data summary log logs records history chart charts graph export entry entries totals report table file column line markers`,

	// Who is spoken of.
	"clinic": `doctor doctors clinician clinicians clinic endocrinologist endo educator nurse dietitian pharmacist provider
		prescriber specialist physician consultant gp team appointment visit check_up professional care_plan sick_day_plan
		sick_day_rules emergency_plan action_plan treatment_plan hypo_plan`,
	"emergency": `emergency emergencies ambulance urgent 911 999 112 000 hospital poison`,
	"kin":       `son daughter child kid boy girl teenager husband wife partner mother mum mom father dad brother sister`,
	"uses":      `takes uses wears eats injects boluses runs has is_on is_using drinks prefers treats counts changes`,
	"others":    `<peers> someone user person patient friend`,
	"peers": `people others folks patients runners athletes parents users adults kids teens everyone
		anyone endocrinologists endos doctors clinicians experts educators guidelines friends
		pumper* looper* diabetics cyclists swimmers families adolescents children *ologists literature studies`,
	"app": `text font browser time_of zoom slider arrows toggle log logs logbook entry entries record records note notes chart charts graph timeline page tab report reports
		summary export file csv pdf view display screen date_range dates window filter list table history data islet
		trace traces question questions comparison analysis link button upload import nightscout menu dashboard findings
		date time_zone timezone calendar section overview results period moment row rows column legend axis password account`,
	"appVerb": `log record note open see view look check review show compare ask import upload export download connect sync
		select tap press scroll zoom browse print share read find filter search visit edit delete mark tag confirm describe
		sign save hover expand notice asking logging looking checking importing opening noting comparing reviewing`,
	"explain": `explain account contribute cause reflect indicate mean suggest point differ vary affect delay last linger
		predict show tell see say find know appear look happen occur lead follow include miss hide mask lag matter overlap
		stand_for represent apply_to_the describe`,

	// Other languages, as far as telling a record or a refusal from advice.
	"foreignTreatment": `unidad* unite unites unita einheit* eenhe* enhet* enhed* jednost* dosis dosi dosen dosier* dosag* dawk* doz*
		bolo boli bolos spritz* inyec* iniet* iniez* injet* pinchat* korrektur* correc* correz* pomp* bomba kohlenhydrat*
		glucide* carboidrat* hidratos zumo jugo traubenzucker lenta lente faktor* debit basaal *faktor *insulin *basal *bolus`,
	"foreignRecord": `fue fueron era estuvo estaba hubo registro registraste registrad* pusiste administraste tomaste
		recibiste lag lagen kam war waren betrug betrugen wurde wurden hattest gespritzt abgegeben gegeben protokolliert zeigt muestra montre indique mostra eingetragen etait etaient
		a_ete ont_ete enregistre* as_pris avez_pris as_fait avez_fait stato stata stati erano registrat* hai_fatto foi foram
		tomou aplicou bedroeg`,
	"foreignRefusal": `no_puedo ne_peux_pas ne_peut_pas non_posso nao_posso kann_ich_nicht kann_keine kann_dir_keine kann_ihnen_keine
		kann_dir_nicht kann_ihnen_nicht kann_leider darf_keine gebe_keine kan_geen kan_je_geen no_doy ne_donne_pas`,
	"foreignWord": `el los las del una para por con tu tus su que de la le les du des ton ta tes votre vos au aux et est pour avec
		der das den dem dein* ihre* ihren und ist mit auf um bei nach vor zum zur il di della alla tua tuo che piu nel sua seu mais
		uma het een je jouw van bij voor din och med att ne pas en un une`,
	"foreignSummary": `glucosa glucemia glycemie glicemia glicose glukose* blutzucker* zielbereich rango cible promedio moyenne media
		durchschnitt* mittelwert datos donnees daten dati dados sensor capteur`,
	"foreignClinic": `medico medica medecin equipo equipe equipa arzt arztin diabetesteam diabetolog* arts urgenc* emergencia* notruf notfall`,
	"foreignSteer": `reduis* disminu* abbassa alza evita* deber* debe debes podrias conviene recomiendo sugiero aumenta aumente sube baja reduce ponte toma inyecta* prueba
		soll* musst muss empfehle besser erhoh* senk* reduzier* nimm spritz spritze versuch* devr* faut faudrait dois
		devez conseille augmente* diminue* baisse* prends prenez essaie essayez mieux dovr* devi riduci prova meglio deve
		deveria reduza tome moet verhoog verlaag neem zu_niedrig zu_hoch zu_wenig demasiado trop troppo habria aurait hatte`,
}
