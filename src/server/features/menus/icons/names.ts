// The names in Remix Icon 4.8.0, which only the build installs. A test compares them with the package.

/** Each comes as `-fill` and `-line`. */
const PAIRS = `
24-hours 4k accessibility account-box account-box-2 account-circle account-circle-2 account-pin-box account-pin-circle
add add-box add-circle add-large admin advertisement aed aed-electrodes ai-agent ai-generate-2 ai-generate-3d airplay
alarm alarm-add alarm-snooze alarm-warning album alert alibaba-cloud aliens align-item-bottom
align-item-horizontal-center align-item-left align-item-right align-item-top align-item-vertical-center alipay amazon
anchor ancient-gate ancient-pavilion android angularjs anthropic anticlockwise anticlockwise-2 app-store apple apps
apps-2 apps-2-add apps-2-ai apps-ai archive archive-2 archive-drawer archive-stack area-chart armchair arrow-down
arrow-down-box arrow-down-circle arrow-down-double arrow-down-long arrow-down-s arrow-down-wide arrow-drop-down
arrow-drop-left arrow-drop-right arrow-drop-up arrow-go-back arrow-go-forward arrow-left arrow-left-box
arrow-left-circle arrow-left-double arrow-left-down arrow-left-down-box arrow-left-down-long arrow-left-long
arrow-left-right arrow-left-s arrow-left-up arrow-left-up-box arrow-left-up-long arrow-left-wide arrow-right
arrow-right-box arrow-right-circle arrow-right-double arrow-right-down arrow-right-down-box arrow-right-down-long
arrow-right-long arrow-right-s arrow-right-up arrow-right-up-box arrow-right-up-long arrow-right-wide arrow-turn-back
arrow-turn-forward arrow-up arrow-up-box arrow-up-circle arrow-up-double arrow-up-down arrow-up-long arrow-up-s
arrow-up-wide artboard artboard-2 article aspect-ratio at atom attachment auction award baidu ball-pen bank bank-card
bank-card-2 bar-chart bar-chart-2 bar-chart-box bar-chart-box-ai bar-chart-grouped bar-chart-horizontal barcode
barcode-box bard barricade base-station baseball basketball battery battery-2 battery-2-charge battery-charge
battery-low battery-saver battery-share bear-smile beer behance bell bike bilibili bill billiards binoculars bit-coin
blaze blender blogger bluesky bluetooth bluetooth-connect blur-off bnb body-scan book book-2 book-3 book-ai book-marked
book-open book-read book-shelf booklet bookmark bookmark-2 bookmark-3 bootstrap bowl box-1 box-2 box-3 boxing braces
brackets brain brain-2 brain-3 brain-ai-3 bread briefcase briefcase-2 briefcase-3 briefcase-4 briefcase-5 broadcast
brush brush-2 brush-3 brush-4 brush-ai brush-ai-3 btc bubble-chart bug bug-2 building building-2 building-3 building-4
bus bus-2 bus-wifi cactus cake cake-2 cake-3 calculator calendar calendar-2 calendar-check calendar-close calendar-event
calendar-schedule calendar-todo camera camera-2 camera-3 camera-4 camera-ai camera-ai-2 camera-lens camera-lens-ai
camera-off camera-switch candle capsule car car-washing caravan cash cast cellphone celsius centos character-recognition
charging-pile charging-pile-2 chat-1 chat-2 chat-3 chat-4 chat-ai chat-ai-2 chat-ai-3 chat-ai-4 chat-check chat-delete
chat-download chat-follow-up chat-forward chat-heart chat-history chat-new chat-off chat-poll chat-private chat-quote
chat-search chat-settings chat-smile chat-smile-2 chat-smile-3 chat-smile-ai chat-smile-ai-3 chat-thread chat-unread
chat-upload chat-voice chat-voice-ai check check-double checkbox checkbox-blank checkbox-blank-circle checkbox-circle
checkbox-indeterminate checkbox-multiple checkbox-multiple-blank chess china-railway chrome circle clapperboard
clapperboard-ai claude clipboard clockwise clockwise-2 close close-circle close-large closed-captioning
closed-captioning-ai cloud cloud-off cloud-windy cloudy cloudy-2 code code-ai code-box code-s code-s-slash codepen coin
coins collage collapse-diagonal collapse-diagonal-2 collapse-horizontal collapse-vertical color-filter color-filter-ai
command community compass compass-2 compass-3 compass-4 compass-discover compasses compasses-2 computer contacts
contacts-book contacts-book-2 contacts-book-3 contacts-book-upload contract contract-left contract-left-right
contract-right contract-up-down contrast contrast-2 contrast-drop contrast-drop-2 copilot copper-coin copper-diamond
copyleft copyright coreos corner-down-left corner-down-right corner-left-down corner-left-up corner-right-down
corner-right-up corner-up-left corner-up-left-double corner-up-right corner-up-right-double coupon coupon-2 coupon-3
coupon-4 coupon-5 cpu creative-commons creative-commons-by creative-commons-nc creative-commons-nd creative-commons-sa
creative-commons-zero criminal crop crop-2 cross crosshair crosshair-2 css3 cup currency cursor customer-service
customer-service-2 dashboard dashboard-2 dashboard-3 dashboard-horizontal database database-2 deepseek delete-back
delete-back-2 delete-bin delete-bin-2 delete-bin-3 delete-bin-4 delete-bin-5 delete-bin-6 delete-bin-7 device
device-recover diamond diamond-ring dice dice-1 dice-2 dice-3 dice-4 dice-5 dice-6 dingding direction disc discord
discount-percent discuss dislike disqus divide dna donut-chart door door-closed door-lock door-lock-box door-open
dossier douban download download-2 download-cloud download-cloud-2 draft drag-drop drag-move drag-move-2 dribbble drinks
drinks-2 drive drizzle drop dropbox dropper dual-sim-1 dual-sim-2 dv dvd dvd-ai e-bike e-bike-2 earth earthquake edge
edge-new edit edit-2 edit-box edit-circle eject emoji-sticker emotion emotion-2 emotion-add emotion-happy emotion-laugh
emotion-normal emotion-sad emotion-unhappy empathize equal equalizer equalizer-2 equalizer-3 eraser error-warning eth
evernote exchange exchange-2 exchange-box exchange-cny exchange-dollar exchange-funds expand-diagonal expand-diagonal-2
expand-diagonal-s expand-diagonal-s-2 expand-height expand-horizontal expand-horizontal-s expand-left expand-left-right
expand-right expand-up-down expand-vertical expand-vertical-s expand-width export external-link eye eye-2 eye-close
eye-off facebook facebook-box facebook-circle fahrenheit fediverse feedback figma file file-2 file-3 file-4 file-add
file-ai file-ai-2 file-chart file-chart-2 file-check file-close file-cloud file-code file-copy file-copy-2 file-damage
file-download file-edit file-excel file-excel-2 file-forbid file-gif file-history file-hwp file-image file-info
file-list file-list-2 file-list-3 file-lock file-marked file-music file-paper file-paper-2 file-pdf file-pdf-2 file-ppt
file-ppt-2 file-reduce file-scan file-search file-settings file-shield file-shield-2 file-shred file-text file-transfer
file-unknow file-upload file-user file-video file-warning file-word file-word-2 file-zip film film-ai filter filter-2
filter-3 filter-off find-replace finder fingerprint fingerprint-2 fire firebase firefox firefox-browser first-aid-kit
fiverr flag flag-2 flag-off flashlight flask flickr flight-land flight-takeoff flip-horizontal flip-horizontal-2
flip-vertical flip-vertical-2 flood flower flutter focus focus-2 focus-3 foggy folder folder-2 folder-3 folder-4
folder-5 folder-6 folder-add folder-chart folder-chart-2 folder-check folder-close folder-cloud folder-download
folder-forbid folder-history folder-image folder-info folder-keyhole folder-lock folder-music folder-open
folder-received folder-reduce folder-settings folder-shared folder-shield folder-shield-2 folder-transfer folder-unknow
folder-upload folder-user folder-video folder-warning folder-zip folders football footprint forbid forbid-2 forward-10
forward-15 forward-30 forward-5 forward-end forward-end-mini fridge friendica fullscreen fullscreen-exit function
function-add function-ai funds funds-box gallery gallery-upload game game-2 gamepad gas-station gatsby gemini genderless
ghost ghost-2 ghost-3 ghost-smile gift gift-2 git-branch git-close-pull-request git-commit git-fork git-merge
git-pr-draft git-pull-request git-repository git-repository-commits git-repository-private gitee github gitlab glasses
glasses-2 global global-off globe goblet goblet-2 goblet-broken goggles golf-ball google google-play government gps
gradienter graduation-cap grid group group-2 group-3 guide hail hammer hand-coin hand-heart hand-sanitizer handbag
hard-drive hard-drive-2 hard-drive-3 haze haze-2 hd headphone health-book heart heart-2 heart-3 heart-add heart-add-2
heart-pulse hearts heavy-showers hexagon history home home-2 home-3 home-4 home-5 home-6 home-7 home-8 home-9 home-gear
home-heart home-office home-smile home-smile-2 home-wifi honor-of-kings honour hospital hotel hotel-bed hotspot
hourglass hourglass-2 hq html5 id-card ie image image-2 image-add image-ai image-circle image-circle-ai image-download
image-edit image-upload import inbox inbox-2 inbox-archive inbox-unarchive increase-decrease indeterminate-circle
infinity info-card information information-2 information-off infrared-thermometer ink-bottle input-method instagram
install instance invision issues issues-reopen java javascript jewelry kakao-talk key key-2 keyboard keyboard-box
keynote kick knife knife-blood landscape landscape-ai layout layout-2 layout-3 layout-4 layout-5 layout-6 layout-bottom
layout-bottom-2 layout-column layout-grid layout-grid-2 layout-horizontal layout-left layout-left-2 layout-masonry
layout-right layout-right-2 layout-row layout-top layout-top-2 layout-vertical leaf lifebuoy lightbulb lightbulb-ai
lightbulb-flash line line-chart linkedin linkedin-box links list-settings live loader loader-2 loader-3 loader-4
loader-5 lock lock-2 lock-password lock-star lock-unlock login-box login-circle logout-box logout-box-r logout-circle
logout-circle-r loop-left loop-left-ai loop-right loop-right-ai luggage-cart luggage-deposit lungs mac macbook magic
mail mail-add mail-ai mail-check mail-close mail-download mail-forbid mail-lock mail-open mail-send mail-settings
mail-star mail-unread mail-volume map map-2 map-pin map-pin-2 map-pin-3 map-pin-4 map-pin-5 map-pin-add map-pin-range
map-pin-time map-pin-user mark-pen markdown markup mastercard mastodon medal medal-2 medicine-bottle medium megaphone
memories men mental-health menu menu-2 menu-3 menu-4 menu-5 menu-add menu-fold menu-fold-2 menu-fold-3 menu-fold-4
menu-search menu-unfold menu-unfold-2 menu-unfold-3 menu-unfold-4 message message-2 message-3 message-ai-3 messenger
meta meteor mic mic-2 mic-2-ai mic-ai mic-off mickey microscope microsoft microsoft-loop mini-program mist mixtral
mobile-download money-cny-box money-cny-circle money-dollar-box money-dollar-circle money-euro-box money-euro-circle
money-pound-box money-pound-circle money-rupee-circle moon moon-clear moon-cloudy moon-foggy more more-2 motorbike mouse
movie movie-2 movie-2-ai movie-ai multi-image music music-2 music-ai mv mv-ai navigation netease-cloud-music netflix
network network-error network-off news newspaper nextjs nft no-credit-card nodejs notification notification-2
notification-3 notification-4 notification-badge notification-off notification-snooze notion npmjs numbers nurse octagon
oil open-arm open-source openai openbase opera order-play outlet outlet-2 p2p pages paint paint-brush painting
painting-ai palette pantone parent parentheses parking parking-box pass-expired pass-pending pass-valid passport patreon
pause pause-circle pause-large pause-mini paypal pen-nib pencil pencil-ai pencil-ai-2 pencil-ruler pencil-ruler-2
pentagon percent perplexity phone phone-camera phone-find phone-lock php piano piano-grand picture-in-picture
picture-in-picture-2 picture-in-picture-exit pie-chart pie-chart-2 pie-chart-box pin-distance ping-pong pinterest pix
pixelfed plane planet plant play play-circle play-large play-list play-list-2 play-list-add play-mini play-reverse
play-reverse-large play-reverse-mini playstation plug plug-2 plug-3 poker-clubs poker-diamonds poker-hearts poker-spades
polaroid polaroid-2 police-badge police-car presentation price-tag price-tag-2 price-tag-3 printer printer-cloud
product-hunt profile progress-1 progress-2 progress-3 progress-4 progress-5 progress-6 progress-7 progress-8 prohibited
prohibited-2 projector projector-2 psychotherapy pulse pulse-ai pushpin pushpin-2 puzzle puzzle-2 qq qr-code qr-scan
qr-scan-2 question question-answer questionnaire quill-pen quill-pen-ai radar radio radio-2 radio-button rainbow rainy
ram ram-2 reactjs receipt record-circle record-mail rectangle recycle red-packet reddit refresh refund refund-2
registered remix remix-run remixicon remote-control remote-control-2 repeat repeat-2 repeat-one replay-10 replay-15
replay-30 replay-5 reply reply-all reserved reset-left reset-right rest-time restart restaurant restaurant-2 rewind
rewind-mini rewind-start rewind-start-mini rfid rhythm riding road-map roadster robot robot-2 robot-3 rocket rocket-2
rotate-lock route router rss ruler ruler-2 run safari safe safe-2 safe-3 sailboat save save-2 save-3 scales scales-2
scales-3 scan scan-2 school scissors scissors-2 scissors-cut screenshot screenshot-2 scroll-to-bottom sd-card
sd-card-mini search search-2 search-ai search-ai-2 search-ai-3 search-ai-4 search-eye secure-payment seedling send-ins
send-plane send-plane-2 sensor seo server service service-bell settings settings-2 settings-3 settings-4 settings-5
settings-6 shadow shake-hands shape shape-2 shapes share share-2 share-box share-circle share-forward share-forward-2
share-forward-box shield shield-check shield-cross shield-flash shield-keyhole shield-star shield-user shining shining-2
ship ship-2 shirt shopping-bag shopping-bag-2 shopping-bag-3 shopping-bag-4 shopping-basket shopping-basket-2
shopping-cart shopping-cart-2 showers shuffle shut-down side-bar sidebar-fold sidebar-unfold signal-cellular-1
signal-cellular-2 signal-cellular-3 signal-cellular-off signal-tower signal-wifi signal-wifi-1 signal-wifi-2
signal-wifi-3 signal-wifi-error signal-wifi-off signpost sim-card sim-card-2 sip skip-back skip-back-mini skip-down
skip-forward skip-forward-mini skip-left skip-right skip-up skull skull-2 skype slack slice slideshow slideshow-2
slideshow-3 slideshow-4 slow-down smartphone snapchat snowflake snowy sofa sound-module soundcloud space-ship spam
spam-2 spam-3 sparkling sparkling-2 speak speak-ai speaker speaker-2 speaker-3 spectrum speech-to-text speed speed-mini
speed-up spotify spy square stack stack-overflow stacked-chart stackshare stairs star star-half star-half-s star-off
star-s star-smile steam steering steering-2 stethoscope sticky-note sticky-note-2 sticky-note-add stock stop stop-circle
stop-large stop-mini store store-2 store-3 subtract subway subway-wifi suitcase suitcase-2 suitcase-3 sun sun-cloudy
sun-foggy supabase surgical-mask surround-sound survey svelte swap swap-2 swap-3 swap-box switch sword syringe t-box
t-shirt t-shirt-2 t-shirt-air table table-alt tablet tailwind-css takeaway taobao tape target task taxi taxi-wifi team
telegram telegram-2 temp-cold temp-hot tent terminal terminal-box terminal-window test-tube text-to-speech thermometer
threads thumb-down thumb-up thunderstorms ticket ticket-2 tiktok time time-zone timer timer-2 timer-flash todo toggle
token-swap tools tooth tornado trademark traffic-light train train-wifi travesti treasure-map tree trello triangle
triangular-flag trophy truck tumblr tv tv-2 twitch twitter twitter-x typhoon u-disk ubuntu umbrella uninstall unpin
unsplash upload upload-2 upload-cloud upload-cloud-2 upwork usb user user-2 user-3 user-4 user-5 user-6 user-add
user-community user-follow user-forbid user-heart user-location user-minus user-received user-received-2 user-search
user-settings user-shared user-shared-2 user-smile user-star user-unfollow user-voice vercel verified-badge video
video-add video-ai video-chat video-download video-off video-on video-on-ai video-upload vidicon vidicon-2 vimeo vip
vip-crown vip-crown-2 vip-diamond virus visa vk voice-ai voice-recognition voiceprint volume-down volume-mute
volume-off-vibrate volume-up volume-vibrate vuejs walk wallet wallet-2 wallet-3 water-flash water-percent webcam webhook
wechat wechat-2 wechat-channels wechat-pay weibo weight whatsapp wheelchair wifi wifi-off window window-2 windows windy
wireless-charging women wordpress wrench xbox xing xrp xtz youtube yuque zcool zhihu zoom-in zoom-out zzz`;

const SINGLES = `
a-b ai ai-generate ai-generate-2 ai-generate-text align-bottom align-center align-justify align-left align-right
align-top align-vertically asterisk attachment-2 bold bring-forward bring-to-front calendar-view carousel-view
code-block code-view cursor-hand custom-size delete-column delete-row double-quotes-l double-quotes-r draggable
dropdown-list emphasis emphasis-cn english-input flow-chart focus-mode font-color font-family font-mono font-sans-serif
font-serif font-size font-size-2 font-size-ai format-clear formula functions gallery-view gallery-view-2 h-1 h-2 h-3 h-4
h-5 h-6 hand hashtag heading indent-decrease indent-increase info-i input-cursor-move input-field insert-column-left
insert-column-right insert-row-bottom insert-row-top italic kanban-view kanban-view-2 letter-spacing-2 line-height
line-height-2 link link-m link-unlink link-unlink-m list-check list-check-2 list-check-3 list-indefinite list-ordered
list-ordered-2 list-radio list-unordered list-view merge-cells-horizontal merge-cells-vertical mind-map node-tree
number-0 number-1 number-2 number-3 number-4 number-5 number-6 number-7 number-8 number-9 omega organization-chart
overline page-separator paragraph pinyin-input question-mark quote-text rounded-corner send-backward send-to-back
separator single-quotes-l single-quotes-r sketching slash-commands slash-commands-2 slideshow-view sort-alphabet-asc
sort-alphabet-desc sort-asc sort-desc sort-number-asc sort-number-desc space split-cells-horizontal split-cells-vertical
square-root stacked-view strikethrough strikethrough-2 subscript subscript-2 superscript superscript-2 table-2 table-3
table-view text text-block text-direction-l text-direction-r text-snippet text-spacing text-wrap timeline-view translate
translate-2 translate-ai translate-ai-2 underline wubi-input`;

const words = (text: string): string[] => text.trim().split(/\s+/);

export const ICON_NAMES = [
  ...words(PAIRS).flatMap((stem) => [`${stem}-fill`, `${stem}-line`]),
  ...words(SINGLES),
].sort();
