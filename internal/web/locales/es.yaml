language_name: Español
language: Idioma
skip: Saltar al contenido
skip_to_filters: Saltar a los filtros
search: Buscar
compare: Comparar
sources: Fuentes
log_in: Entrar
log_out: Salir
password: Contraseña
password_hint: La contraseña de administración está en el archivo admin-password, en la carpeta de la biblioteca.
unsaved: No había una sesión abierta, así que no se guardó nada. Entre y repita el cambio.
wrong_password: La contraseña no es correcta.
error: No ha sido posible
not found: Esa página no existe.
exports_busy: Hay varias exportaciones en curso. Inténtelo en un minuto.
do_search: Buscar
search_hint: Palabras, "una frase", -sin, OR o el número de una norma
documents: Documentos
sort: Orden
by_relevance: Relevancia
by_date: Fecha
by_change: Últimos cambios
follow: Seguir esta búsqueda
export: Exportar
over_time: Documentos por año
previous: Anterior
next: Siguiente
filters: Filtros
remove_filter: Quitar este filtro
more: Más
no_hits: No hay resultados
no_hits_hint: Pruebe con menos palabras o quite algún filtro.
empty_library: La biblioteca está vacía
region: Región
year: Año
issuer: Emisor
kind: Tipo
source: Fuente
status: Vigencia
sector: Sector
entity: Nombres citados
entity_person: Persona
entity_organization: Organización
entity_place: Lugar
entity_post: Cargo
title: Título
author: Autoría
date: Publicación
issued: Fecha de firma
number: Número
organization: Titular del sitio
text: Texto
in_force: Vigente
repealed: Derogado
expired: Caducado
superseded: Sustituido
pending: Aún no vigente
valid_from: Vigente desde
valid_until: Hasta
policy: Norma
plan: Plan
interpretation: Interpretación
notice: Anuncio
news: Noticia
personnel: Nombramiento
approval: Autorización
other: Otro
original: Página original
original_file: Archivo original
saved_copy: Copia guardada
attachments: Adjuntos
details: Datos
attributes: Ficha de la página
evidence: Origen de cada campo
correct: Corregir un campo
corrected: corregido
save: Guardar
undo: Deshacer
editions: Versiones y copias
version: Versión
repost: Copia
other_edition: Esta es una versión anterior u otra copia.
current_document: Documento actual
show_changes: Diferencias
references: Hace referencia a
referrers: Referido por
cites: citado
amends: modificado
repeals: derogado
interprets: interpretado
cites_this: lo cita
amends_this: lo modifica
repeals_this: lo deroga
based_on: su fundamento
based_on_this: se basa en él
work: Redacciones
jurisdiction: Ámbito
adopted: Aprobación inicial
amended: Modificado
renumbered: renumerado
moved: trasladado
ended_by: Ver el documento que lo dice
interprets_this: lo interpreta
similar: Parecidos en otras regiones
summary: Resumen
keywords: Palabras clave
topic_hint: Un tema, como ayudas al alquiler
do_compare: Comparar
compare_intro: ¿Cómo trata un tema cada región?
compare_hint: Vea quién publicó qué y cuándo, quién no tiene nada, y sus cláusulas lado a lado.
needs_regions: Solo se comparan los documentos cuya fuente tiene región.
by_region_and_year: Por región y año
total: Total
undated: Sin fecha
first_published: Primer documento
unplaced: Omitidos por no tener región
first_titled: Primera vez en un título
silent: Sin nada sobre el tema
compare_chosen: Comparar las regiones marcadas
clauses: Cláusulas lado a lado
clause: Cláusula
amounts: Importes
deadlines: Plazos
rank: Rango
rank_constitution: Constitución
rank_law: Ley
rank_regulation: Reglamento estatal
rank_judicial_interpretation: Interpretación judicial
rank_local_regulation: Ley autonómica o local
rank_rule: Orden ministerial
rank_local_rule: Reglamento autonómico o local
rank_normative: Otra disposición
city: Ciudad
from: Desde
until: Hasta
date_form: AAAA-MM-DD
"on": En vigor el
none: sin dato
"true": solo
titles_only: Solo títulos
expanded: Entre comillas se busca solo la expresión original.
without: Sin
did_you_mean: Quizá quiso decir
as_question: Responder como pregunta
answers: Los pasajes que mejor responden
lacking_place: La biblioteca no tiene documentos de este lugar, y las normas de otros lugares no valen para él
no_exact_hits: Ningún documento contiene exactamente estas palabras. Estos pasajes son los más cercanos.
elsewhere: La misma regla en otros lugares
nowhere_else: Ningún otro lugar de la biblioteca tiene una regla parecida.
topic: Tema
compare_by: Comparado por
by_region: Por región
by_city: Por ciudad
question: Pregunta
questions: Preguntas, una por línea
questions_hint: ¿Qué multa hay por llevar al perro suelto?
matrix: Pregunta por pregunta
no_rule: No se ha encontrado tal regla.
sort_by_figure: Ordenar por cifra
print: Página para imprimir
scrolls: Deslice para ver más
adopted_first: Primero en aprobar una norma
undated_acts: Normas sin fecha, quizá anteriores
spread: Lugares con norma, por año
matters: Preguntas sacadas de los textos
ask_ticked: Preguntar las marcadas
only_in: Solo en
about: Acerca de
made_on: Fecha de elaboración
citation: Cita
citations: Citas e importes
least: Mínimo
most: Máximo
unit: Unidad
add_source: Añadir una fuente
import_files: Importar archivos
drop_files: Suelte aquí documentos, tablas o archivos comprimidos, o elíjalos
charset: Codificación del texto plano
log_in_to_add: Entre para añadir una fuente
url_hint: Pegue la dirección de un listado o de una portada
preview: Vista previa
means_site: "Es una portada: se recogerá todo el sitio."
means_list: "Es un listado: se recogerán todas sus páginas y elementos."
means_page: "No se ha encontrado un listado: solo se recogerá esta página."
name: Nombre
confirm: Añadir y recoger
items_found: Elementos de la primera página
fields_found: Campos encontrados
health: Estado
ok: Correcto
repaired: Reparado
degraded: Con fallos
broken: Roto
run_interrupted: Interrumpida
unfinished: Sin terminar
harvesting: Recogiendo…
harvest_now: Recoger ahora
revisit: Revisar todo
pause: Pausar
paused: En pausa
resume: Reanudar
daily: Recoger cada día
use_address: Usar esta dirección
settings: Ajustes
addresses: Direcciones
hosts: Otros sitios a los que puede seguir enlaces
scope: Qué abarca una dirección
scope_auto: Decidir según la página
scope_list: Esa lista
scope_site: Todo el sitio
schedule: Programación (cron)
since: Solo lo publicado desde
page_charset: Codificación de las páginas que no la indican
excluded_kinds: Tipos que se excluyen
skipped_steps: Pasos que se omiten
step_fill: Rellenar campos
step_normalise: Normalizar valores
step_analyse: Analizar el texto
step_references: Buscar referencias
step_merge: Unir copias
own_steps: Pasos propios, como en acta.yaml
remove_source: Eliminar esta fuente
keep_documents: Conservar sus documentos
remove_documents: Borrar también sus documentos y sus archivos guardados, definitivamente
copy_citation: Copiar la cita
copied: Copiada
contents: Índice
back_to_hits: Resultados
latest_edition: Última versión
force_unknown: Se desconoce si está en vigor; los documentos de la biblioteca no lo dicen.
set_by_hand: Fijado por un administrador.
no_text: No se ha podido leer texto de este archivo.
add_value: Añadir a los elegidos
with: Junto con
excerpt: Extracto
follow_hint: Dé este enlace a un lector de canales y verá cada documento nuevo o modificado de esta búsqueda.
feed: Canal Atom
format_workbook: Hoja para leer (Excel)
format_xlsx: Todos los campos (Excel)
format_csv: Todos los campos (CSV)
format_jsonl: Todos los campos (líneas JSON)
format_xml: Todos los campos (XML)
format_turtle: Datos enlazados (Turtle)
format_ntriples: Datos enlazados (N-Triples)
format_jsonld: Datos enlazados (JSON-LD)
format_warc: Páginas guardadas (WARC)
collections: Colecciones
collections_hint: Añada un documento o un artículo desde su página. Quien pueda leer la biblioteca puede leer las colecciones y sus notas.
collect: Añadir a una colección
uncollect: Quitar
collection_name: Colección, nueva o existente
note: Nota
item_flag: Aviso
item_missing: Ya no está en la biblioteca.
item_changed: Su texto ha cambiado desde que se añadió.
item_ended: Ya no está en vigor.
text_as_kept: El texto tal como se añadió
confirm_change: He visto el cambio
delete: Eliminar
delete_collection: Eliminar esta colección y sus notas
alerts: Alertas
alerts_hint: Para saber qué es nuevo, ha cambiado o ha perdido vigencia en un tema, búsquelo y siga esa búsqueda.
alert_me: Alerta por correo o chat
alert_of_search: Nueva alerta
alert_of_sources: Nueva alerta de fuentes averiadas o incompletas
watches_sources: Fuentes averiadas o incompletas
alert_failed: No se pudo enviar el último mensaje; se intentará de nuevo.
when: Cuándo
digest_: Al momento
digest_daily: Un resumen al día
digest_weekly: Un resumen a la semana
mail_to: Direcciones de correo
chat_webhook: O el webhook de un chat
chat_template: Plantilla del chat
send_test: Enviar una prueba
test_sent: Se ha enviado la prueba.
teach: Enseñarlo a la fuente
teach_hint: Si la regla falla en algún documento de abajo, corríjalo también y vuelva.
apply_rule: Aplicar a todos sus documentos
taught_rules: Reglas aprendidas de las correcciones
forget_rules: Olvidar estas reglas
would_change: Páginas de la muestra que cambiarían
would_leave: Saldría de la biblioteca
would_return: Entraría en la biblioteca
technical_text: Detalles técnicos
error_400: No se puede hacer tal como se ha indicado.
error_403: Solo puede hacerlo el administrador.
error_404: La biblioteca no tiene nada en esta dirección.
error_409: Puede referirse a varios documentos. Añada su lugar o su fecha.
error_413: Lo enviado es demasiado grande.
error_500: El servidor ha fallado. Su registro dice por qué.
error_503: Ha tardado demasiado. Acótelo o inténtelo más tarde.
error_busy: El servidor está saturado. Inténtelo de nuevo en un momento.
error_host: La biblioteca no atiende en esta dirección. Quien la administra puede permitirla con public_url en acta.yaml.
error_other_site: Este formulario procede de otro sitio, así que no se ha cambiado nada. Abra la página de la propia biblioteca e inténtelo de nuevo.
last_run: Última ejecución
next_run: Próxima ejecución
runs: Ejecuciones
date_time: Inicio
requests: Peticiones
new: Nuevos
changed: Cambiados
unchanged: Sin cambios
gone: Retirado
waiting: En espera
listed: Listados
stored: Guardados
merged: Fusionados
excluded: Excluidos
failed: Fallidos
skipped: Omitidos
complete: "Completa: no hay señales de que falten documentos"
incomplete: "Incompleta: no se llegó a algunos documentos"
expected: Elementos según la lista
failures: Fallos de la última ejecución
repairs: Reglas reparadas tras un rediseño
repaired_field: Campo
old_rule: Regla anterior
new_rule: Regla nueva
fill_rate: Campos rellenos
gaps: Números que faltan
catalog: Catálogo de datos
catalog_missing: "El catálogo no cumple DCAT-AP-ES hasta que acta.yaml indique:"
publisher: Publicador
license: Licencia
frequency: Actualización
modified: Último cambio
IRREG: Irregular
HOURLY: Cada hora
DAILY_2: Dos o más veces al día
DAILY: Diaria
WEEKLY_3: Tres veces por semana
WEEKLY_2: Dos veces por semana
WEEKLY: Semanal
BIWEEKLY: Quincenal
MONTHLY: Mensual
BIMONTHLY: Bimestral
QUARTERLY: Trimestral
ANNUAL_2: Semestral
ANNUAL: Anual
sparql_intro: Consulte los documentos como datos enlazados. No hace falta declarar prefijos como schema, eli, dcat y nti.
sparql_query: Consulta
run_query: Ejecutar
rows: Filas
examples: Ejemplos
partly_shown: Aquí solo se muestra el principio; las descargas lo contienen todo.
example_latest: Últimos documentos
example_sectors: Documentos por sector
example_repeals: Qué deroga a qué
example_words: Una palabra en el título
example_document: Todo sobre un documento
