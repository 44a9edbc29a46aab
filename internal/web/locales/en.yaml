language_name: English
language: Language
skip: Skip to the content
skip_to_filters: Skip to the filters
search: Search
compare: Compare
sources: Sources
log_in: Log in
log_out: Log out
password: Password
password_hint: The administrator's password is in the file admin-password, in the library's folder.
unsaved: You were not logged in, so nothing was saved. Log in, then make the change again.
wrong_password: That is not the password.
error: That did not work
not found: There is no such page.
exports_busy: Several exports are running. Try again in a minute.
do_search: Search
search_hint: Words, "a phrase", -without, OR, or a document's number
documents: Documents
sort: Order
by_relevance: Relevance
by_date: Newest
by_change: Last changed
follow: Follow this search
export: Export
over_time: Documents by year
previous: Previous
next: Next
filters: Filters
remove_filter: Remove this filter
more: More
no_hits: Nothing found
no_hits_hint: Try fewer words, put spaces between them, or remove a filter.
empty_library: The library is empty
region: Region
year: Year
issuer: Issuer
kind: Kind
source: Source
status: Force
sector: Sector
entity: Names mentioned
entity_person: Person
entity_organization: Organisation
entity_place: Place
entity_post: Post
title: Title
author: Author
date: Published
issued: Issued
number: Number
organization: Site owner
text: Text
in_force: In force
repealed: Repealed
expired: Expired
superseded: Superseded
pending: Not yet in force
valid_from: In force from
valid_until: Until
policy: Policy
plan: Plan
interpretation: Interpretation
notice: Notice
news: News
personnel: Appointment
approval: Approval
other: Other
original: Original page
original_file: Original file
saved_copy: Saved copy
attachments: Attachments
details: Details
attributes: The page's attribute table
evidence: Where each field came from
correct: Correct a field
corrected: corrected
save: Save
undo: Undo correction
editions: Versions and reposts
version: Version
repost: Repost
other_edition: This is an earlier version or another copy.
current_document: Current document
show_changes: Differences
references: Refers to
referrers: Referred to by
cites: cited
amends: amended
repeals: repealed
interprets: interpreted
cites_this: cites it
amends_this: amends it
repeals_this: repeals it
based_on: its basis
based_on_this: is based on it
work: Editions
jurisdiction: Jurisdiction
adopted: First adopted
amended: Amended
renumbered: renumbered
moved: moved
ended_by: See the document that says so
interprets_this: interprets it
similar: Similar in other regions
summary: Summary
keywords: Keywords
topic_hint: A topic, such as elderly care
do_compare: Compare
compare_intro: How do regions treat a topic?
compare_hint: See who published what and when, who has nothing, and their clauses side by side.
needs_regions: Only documents whose source has a region can be compared.
by_region_and_year: By region and year
total: Total
undated: No date
first_published: First document
unplaced: Left out for want of a region
first_titled: First with the topic in a title
silent: Nothing on this topic
compare_chosen: Compare the ticked regions
clauses: Clauses side by side
clause: Clause
amounts: Amounts
deadlines: Deadlines
rank: Rank
rank_constitution: Constitution
rank_law: Law
rank_regulation: National regulation
rank_judicial_interpretation: Judicial interpretation
rank_local_regulation: Local regulation
rank_rule: Ministerial rule
rank_local_rule: Local government rule
rank_normative: Other normative document
city: City
from: From
until: Until
date_form: YYYY-MM-DD
"on": In force on
none: none
"true": only
titles_only: Titles only
expanded: Put it in quotes to find only itself.
without: Without
did_you_mean: Did you mean
as_question: Answer it as a question
answers: The passages that best answer it
lacking_place: The library has no documents from this place, and other places' rules do not answer for it
no_exact_hits: No document has exactly these words. These passages come closest.
elsewhere: The same rule elsewhere
nowhere_else: No other place in the library has a rule like it.
topic: Topic
compare_by: Compared by
by_region: By region
by_city: By city
question: Question
questions: Questions, one a line
questions_hint: What is the fine for a dog off its lead?
matrix: Question by question
no_rule: No such rule was found.
sort_by_figure: Sort by figure
print: Page to print
scrolls: Scroll sideways for more
adopted_first: First to adopt an act on it
undated_acts: Acts without a date, and so perhaps earlier
spread: Places with an act, over time
matters: Questions from the texts
ask_ticked: Ask the ticked ones
only_in: Only in
about: About
made_on: Made on
citation: Citation
citations: Citations and amounts
least: Least
most: Most
unit: Unit
add_source: Add a source
import_files: Import files
drop_files: Drop documents, tables or archives here, or choose them
charset: Charset of plain text
log_in_to_add: Log in to add a source
url_hint: Paste the address of a list or a home page
preview: Preview
means_site: "This is a home page: the whole site will be harvested."
means_list: "This is a list: all its pages and items will be harvested."
means_page: "No list was found here: only this page will be harvested."
name: Name
confirm: Add and harvest
items_found: Items on the first page
fields_found: Fields found
health: Health
ok: OK
repaired: Repaired
degraded: Degraded
broken: Broken
run_interrupted: Interrupted
unfinished: Unfinished
harvesting: Harvesting…
harvest_now: Harvest now
revisit: Revisit every page
pause: Pause
paused: Paused
resume: Resume
daily: Harvest it every day
use_address: Use this address
settings: Settings
addresses: Addresses
hosts: Other sites that it may follow links to
scope: What an address stands for
scope_auto: Decide by the page
scope_list: That list
scope_site: The whole site
schedule: Schedule (cron)
since: Only what was published since
page_charset: Charset of pages that name none
excluded_kinds: Kinds to leave out
skipped_steps: Steps to skip
step_fill: Filling empty fields
step_normalise: Normalising values
step_analyse: Analysing the text
step_references: Finding references
step_merge: Merging reposts
own_steps: Steps of its own, as in acta.yaml
remove_source: Remove this source
keep_documents: Keep its documents
remove_documents: Delete its documents and their saved files too, for good
copy_citation: Copy citation
copied: Copied
contents: Contents
back_to_hits: Hits
latest_edition: Latest edition
force_unknown: Whether it is in force is unknown; the library's documents do not say.
set_by_hand: Set by an administrator.
no_text: No text could be read from this file.
add_value: Add to the chosen ones
with: Together with
excerpt: Excerpt
follow_hint: Give this link to a feed reader, and it shows each new or changed document that this search finds.
feed: Atom feed
format_workbook: Workbook to read (Excel)
format_xlsx: All fields (Excel)
format_csv: All fields (CSV)
format_jsonl: All fields (JSON lines)
format_xml: All fields (XML)
format_turtle: Linked data (Turtle)
format_ntriples: Linked data (N-Triples)
format_jsonld: Linked data (JSON-LD)
format_warc: Saved pages (WARC)
collections: Collections
collections_hint: Add a document or an article from its page. Whoever can read the library can read collections and their notes.
collect: Add to a collection
uncollect: Take out
collection_name: Collection, new or existing
note: Note
item_flag: Warning
item_missing: It is no longer in the library.
item_changed: Its text has changed since it was collected.
item_ended: It is no longer in force.
text_as_kept: The text as it was collected
confirm_change: I have seen the change
delete: Delete
delete_collection: Delete this collection and its notes
alerts: Alerts
alerts_hint: To be told what is new, changed or ended on a topic, search for it and choose “Follow this search”.
alert_me: Alert by e-mail or chat
alert_of_search: New alert
alert_of_sources: New alert of broken or incomplete sources
watches_sources: Broken or incomplete sources
alert_failed: The last message could not be sent, and will be tried again.
when: When
digest_: At once
digest_daily: One digest a day
digest_weekly: One digest a week
mail_to: E-mail addresses
chat_webhook: Or a chat's webhook
chat_template: The chat's template
send_test: Send a test
test_sent: The test has been sent.
teach: Teach it to the source
teach_hint: If the rule is wrong for a document below, correct that one too and come back.
apply_rule: Apply to all its documents
taught_rules: Rules learnt from corrections
forget_rules: Forget these rules
would_change: Pages of the sample that would change
would_leave: It would leave the library
would_return: It would come into the library
technical_text: Technical details
error_400: That cannot be done as it was given.
error_403: Only the administrator may do this.
error_404: The library has nothing at this address.
error_409: That could mean several documents. Add its place or its date.
error_413: What was sent is too large.
error_500: The server has failed. Its log says why.
error_503: This took too long. Narrow it, or try again later.
error_busy: The server is too busy. Try again in a moment.
error_host: The library does not answer to this address. Its administrator can allow it with public_url in acta.yaml.
error_other_site: This form came from another site, so nothing was changed. Open the library's own page and try again.
last_run: Last run
next_run: Next run
runs: Runs
date_time: Started
requests: Requests
new: New
changed: Changed
unchanged: Unchanged
gone: Gone
waiting: Waiting
listed: Listed
stored: Stored
merged: Merged
excluded: Excluded
failed: Failed
skipped: Skipped
complete: "Complete: no sign of missing documents"
incomplete: "Incomplete: some documents were not reached"
expected: Items according to the list
failures: Failures of the last run
repairs: Rules repaired after a redesign
repaired_field: Field
old_rule: Old rule
new_rule: New rule
fill_rate: Fields filled
gaps: Missing numbers
catalog: Data catalogue
catalog_missing: "The catalogue is not valid DCAT-AP-ES until acta.yaml sets:"
publisher: Publisher
license: Licence
frequency: Updated
modified: Last change
IRREG: Irregularly
HOURLY: Hourly
DAILY_2: Twice a day or more
DAILY: Daily
WEEKLY_3: Three times a week
WEEKLY_2: Twice a week
WEEKLY: Weekly
BIWEEKLY: Every two weeks
MONTHLY: Monthly
BIMONTHLY: Every two months
QUARTERLY: Quarterly
ANNUAL_2: Twice a year
ANNUAL: Yearly
sparql_intro: Query the documents as linked data. Prefixes such as schema, eli, dcat and nti need no declaration.
sparql_query: Query
run_query: Run
rows: Rows
examples: Examples
partly_shown: Only the beginning is shown here; the downloads hold all of it.
example_latest: Latest documents
example_sectors: Documents by sector
example_repeals: What repeals what
example_words: A word in the title
example_document: All about one document
ciencia-tecnologia: Science and technology
comercio: Trade
cultura-ocio: Culture and leisure
demografia: Demography
deporte: Sport
economia: Economy
educacion: Education
empleo: Employment
energia: Energy
hacienda: Public finance
industria: Industry
legislacion-justicia: Law and justice
medio-ambiente: Environment
medio-rural-pesca: Farming and fishing
salud: Health
sector-publico: Public sector
seguridad: Security
sociedad-bienestar: Society and welfare
transporte: Transport
turismo: Tourism
urbanismo-infraestructuras: Planning and infrastructure
vivienda: Housing
