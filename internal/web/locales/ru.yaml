language_name: Русский
language: Язык
skip: Перейти к содержанию
skip_to_filters: Перейти к фильтрам
search: Поиск
compare: Сравнение
sources: Источники
log_in: Войти
log_out: Выйти
password: Пароль
password_hint: Пароль администратора хранится в файле admin-password в папке библиотеки.
unsaved: Вход не был выполнен, поэтому ничего не сохранено. Войдите и повторите изменение.
wrong_password: Неверный пароль.
error: Не получилось
not found: Такой страницы нет.
exports_busy: Идёт несколько выгрузок. Повторите через минуту.
do_search: Найти
search_hint: Слова, "фраза", -без, OR или номер документа
documents: Документы
sort: Порядок
by_relevance: По смыслу
by_date: По дате
by_change: По обновлению
follow: Подписаться
export: Выгрузить
over_time: Документы по годам
previous: Назад
next: Далее
filters: Фильтры
remove_filter: Убрать фильтр
more: Ещё
no_hits: Ничего не найдено
no_hits_hint: Попробуйте меньше слов или уберите фильтр.
empty_library: Библиотека пока пуста
region: Регион
year: Год
issuer: Орган
kind: Вид
source: Источник
status: Действие
sector: Отрасль
entity: Упоминания
entity_person: Персона
entity_organization: Организация
entity_place: Место
entity_post: Должность
title: Заголовок
author: Автор
date: Опубликован
issued: Подписан
number: Номер
organization: Владелец сайта
text: Текст
in_force: Действует
repealed: Утратил силу
expired: Срок истёк
superseded: Заменён новой редакцией
pending: Не вступил в силу
valid_from: Действует с
valid_until: По
policy: Нормативный акт
plan: План
interpretation: Разъяснение
notice: Объявление
news: Новость
personnel: Назначение
approval: Согласование
other: Прочее
original: Оригинал
original_file: Исходный файл
saved_copy: Сохранённая копия
attachments: Вложения
details: Сведения
attributes: Реквизиты на странице
evidence: Откуда взято каждое поле
correct: Исправить поле
corrected: исправлено
save: Сохранить
undo: Отменить
editions: Версии и перепечатки
version: Версия
repost: Перепечатка
other_edition: Это прежняя версия или другая копия.
current_document: Текущий документ
show_changes: Различия
references: Ссылается на
referrers: На него ссылаются
cites: упомянут
amends: изменён
repeals: отменён
interprets: разъяснён
cites_this: ссылается
amends_this: изменяет
repeals_this: отменяет
based_on: основание
based_on_this: основан на нём
work: Редакции
jurisdiction: Территория действия
adopted: Впервые принят
amended: Изменён
renumbered: перенумерована
moved: перенесена
ended_by: Открыть документ-основание
interprets_this: разъясняет
similar: Похожие в других регионах
summary: Кратко
keywords: Ключевые слова
topic_hint: Тема, например уход за пожилыми
do_compare: Сравнить
compare_intro: Как тему решают разные регионы?
compare_hint: Кто, что и когда опубликовал, у кого ничего нет, и нормы рядом друг с другом.
needs_regions: Сравниваются только документы источников с указанным регионом.
by_region_and_year: По регионам и годам
total: Всего
undated: Без даты
first_published: Первый документ
unplaced: Не учтены, так как регион не указан
first_titled: Впервые в заголовке
silent: Ничего по теме
compare_chosen: Сравнить отмеченные
clauses: Нормы рядом
clause: Норма
amounts: Суммы
deadlines: Сроки
rank: Уровень акта
rank_constitution: Конституция
rank_law: Закон
rank_regulation: Акт президента или правительства
rank_judicial_interpretation: Судебное разъяснение
rank_local_regulation: Региональный закон
rank_rule: Ведомственный акт
rank_local_rule: Акт региональной власти
rank_normative: Иной нормативный документ
city: Город
from: С
until: По
date_form: ГГГГ-ММ-ДД
"on": Действует на дату
none: не указан
"true": только
titles_only: Только в заголовках
expanded: В кавычках ищется только исходное выражение.
without: Без
did_you_mean: Возможно, вы имели в виду
as_question: Найти ответ как на вопрос
answers: Наиболее подходящие положения
lacking_place: В библиотеке нет документов этого региона, а нормы других регионов к нему не относятся
no_exact_hits: Документов с точно такими словами нет. Вот наиболее близкие положения.
elsewhere: То же правило в других регионах
nowhere_else: В других регионах библиотеки похожего правила нет.
topic: Тема
compare_by: Уровень сравнения
by_region: По регионам
by_city: По городам
question: Вопрос
questions: Вопросы, по одному в строке
questions_hint: Какой штраф за выгул собаки без поводка?
matrix: По вопросам
no_rule: Такое правило не найдено.
sort_by_figure: Упорядочить по величине
print: Версия для печати
scrolls: Прокрутите вбок
adopted_first: Первым принял акт
undated_acts: Акты без даты, возможно более ранние
spread: Число регионов с актом по годам
matters: Вопросы из текстов
ask_ticked: Задать отмеченные
only_in: Только в
about: Сведения
made_on: Дата составления
citation: Ссылка
citations: Ссылки и суммы
least: Минимум
most: Максимум
unit: Единица
add_source: Добавить источник
import_files: Импортировать файлы
drop_files: Перетащите сюда документы, таблицы или архивы либо выберите их
charset: Кодировка простого текста
log_in_to_add: Войдите, чтобы добавить источник
url_hint: Вставьте адрес списка или главной страницы
preview: Предпросмотр
means_site: "Это главная страница: будет собран весь сайт."
means_list: "Это список: будут собраны все его страницы и элементы."
means_page: "Список не найден: будет собрана только эта страница."
name: Название
confirm: Добавить и собрать
items_found: Элементов на первой странице
fields_found: Найденные поля
health: Состояние
ok: В порядке
repaired: Восстановлен
degraded: Со сбоями
broken: Не работает
run_interrupted: Прерван
unfinished: Не завершён
harvesting: Идёт сбор…
harvest_now: Собрать сейчас
revisit: Проверить всё
pause: Приостановить
paused: Приостановлен
resume: Возобновить
daily: Собирать каждый день
use_address: Использовать этот адрес
settings: Настройки
addresses: Адреса
hosts: Другие сайты, на которые можно переходить
scope: Что охватывает адрес
scope_auto: Определять по странице
scope_list: Этот список
scope_site: Весь сайт
schedule: Расписание (cron)
since: Только опубликованное с
page_charset: Кодировка страниц, где она не указана
excluded_kinds: Исключаемые виды
skipped_steps: Пропускаемые шаги
step_fill: Заполнение полей
step_normalise: Нормализация значений
step_analyse: Анализ текста
step_references: Поиск ссылок
step_merge: Объединение перепечаток
own_steps: Свои шаги, как в acta.yaml
remove_source: Удалить источник
keep_documents: Сохранить его документы
remove_documents: Удалить также его документы и сохранённые файлы, безвозвратно
copy_citation: Копировать ссылку
copied: Скопировано
contents: Содержание
back_to_hits: К результатам
latest_edition: Последняя редакция
force_unknown: Неизвестно, действует ли акт; документы библиотеки об этом не говорят.
set_by_hand: Установлено администратором.
no_text: Из этого файла не удалось извлечь текст.
add_value: Добавить к выбранным
with: Вместе с
excerpt: Фрагмент
follow_hint: Добавьте эту ссылку в программу чтения лент, и она покажет каждый новый или изменённый документ по этому запросу.
feed: Лента Atom
format_workbook: Таблица для чтения (Excel)
format_xlsx: Все поля (Excel)
format_csv: Все поля (CSV)
format_jsonl: Все поля (строки JSON)
format_xml: Все поля (XML)
format_turtle: Связанные данные (Turtle)
format_ntriples: Связанные данные (N-Triples)
format_jsonld: Связанные данные (JSON-LD)
format_warc: Сохранённые страницы (WARC)
collections: Подборки
collections_hint: Добавьте документ или статью с его страницы. Подборки и заметки видны всем, кто может читать библиотеку.
collect: В подборку
uncollect: Убрать
collection_name: Подборка, новая или имеющаяся
note: Заметка
item_flag: Предупреждение
item_missing: Этого больше нет в библиотеке.
item_changed: После добавления текст изменился.
item_ended: Больше не действует.
text_as_kept: Текст на момент добавления
confirm_change: Изменение просмотрено
delete: Удалить
delete_collection: Удалить эту подборку и заметки
alerts: Оповещения
alerts_hint: Чтобы узнавать о новых, изменённых и утративших силу документах по теме, выполните поиск и подпишитесь на него.
alert_me: Оповещать по почте или в чат
alert_of_search: Новое оповещение
alert_of_sources: Новое оповещение о неисправных и неполных источниках
watches_sources: Неисправные и неполные источники
alert_failed: Последнее сообщение не отправлено; попытка будет повторена.
when: Когда
digest_: Сразу
digest_daily: Сводка раз в день
digest_weekly: Сводка раз в неделю
mail_to: Адреса электронной почты
chat_webhook: Или вебхук чата
chat_template: Шаблон для чата
send_test: Отправить проверку
test_sent: Проверочное сообщение отправлено.
teach: Обучить источник
teach_hint: Если правило ошибается в каком-то документе ниже, исправьте и его и вернитесь.
apply_rule: Применить ко всем документам
taught_rules: Правила, выведенные из исправлений
forget_rules: Забыть эти правила
would_change: Страниц выборки, которые изменятся
would_leave: Будет исключена из библиотеки
would_return: Будет включена в библиотеку
technical_text: Технические подробности
error_400: Это нельзя выполнить в таком виде.
error_403: Это может сделать только администратор.
error_404: По этому адресу в библиотеке ничего нет.
error_409: Подходит несколько документов. Добавьте место или дату.
error_413: Отправлено слишком много данных.
error_500: Сбой сервера. Причина указана в его журнале.
error_503: Это заняло слишком много времени. Сузьте запрос или повторите позже.
error_busy: Сервер перегружен. Повторите чуть позже.
error_host: Библиотека не отвечает по этому адресу. Администратор может разрешить его ключом public_url в acta.yaml.
error_other_site: Форма отправлена с другого сайта, поэтому ничего не изменено. Откройте страницу самой библиотеки и повторите.
last_run: Последний сбор
next_run: Следующий сбор
runs: История сборов
date_time: Начало
requests: Запросы
new: Новые
changed: Изменены
unchanged: Без изменений
gone: Исчез
waiting: В очереди
listed: В списках
stored: Сохранено
merged: Объединено
excluded: Исключено
failed: Ошибки
skipped: Пропущено
complete: "Собрано полностью: признаков пропуска нет"
incomplete: "Собрано не полностью: часть документов не получена"
expected: Записей по данным списка
failures: Ошибки последнего сбора
repairs: Правила, исправленные после редизайна
repaired_field: Поле
old_rule: Прежнее правило
new_rule: Новое правило
fill_rate: Заполненность полей
gaps: Пропущенные номера
catalog: Каталог данных
catalog_missing: "Каталог не соответствует DCAT-AP-ES, пока в acta.yaml не заданы:"
publisher: Издатель
license: Лицензия
frequency: Обновление
modified: Последнее изменение
IRREG: Нерегулярно
HOURLY: Ежечасно
DAILY_2: Дважды в день или чаще
DAILY: Ежедневно
WEEKLY_3: Трижды в неделю
WEEKLY_2: Дважды в неделю
WEEKLY: Еженедельно
BIWEEKLY: Раз в две недели
MONTHLY: Ежемесячно
BIMONTHLY: Раз в два месяца
QUARTERLY: Ежеквартально
ANNUAL_2: Дважды в год
ANNUAL: Ежегодно
sparql_intro: Запросы к документам как к связанным данным. Префиксы schema, eli, dcat и nti объявлять не нужно.
sparql_query: Запрос
run_query: Выполнить
rows: Строк
examples: Примеры
partly_shown: Здесь показано только начало; в выгрузках есть всё.
example_latest: Последние документы
example_sectors: Документы по отраслям
example_repeals: Что чем отменено
example_words: Слово в заголовке
example_document: Всё об одном документе
ciencia-tecnologia: Наука и техника
comercio: Торговля
cultura-ocio: Культура и досуг
demografia: Демография
deporte: Спорт
economia: Экономика
educacion: Образование
empleo: Занятость
energia: Энергетика
hacienda: Финансы
industria: Промышленность
legislacion-justicia: Право и правосудие
medio-ambiente: Окружающая среда
medio-rural-pesca: Сельское хозяйство
salud: Здравоохранение
sector-publico: Государственный сектор
seguridad: Безопасность
sociedad-bienestar: Общество
transporte: Транспорт
turismo: Туризм
urbanismo-infraestructuras: Градостроительство
vivienda: Жильё
