# The ten portals of the Government of Aragón's open-data crawler, with their
# NTI sectors, harvested weekly. This file was not run against the live sites.
timezone: Europe/Madrid
schedule: "0 3 * * 0"
register: https://opendata.aragon.es/sparql

# To write into the office's Virtuoso instead of a private one, name it here, and give
# its account in ACTA_TRIPLESTORE_USER and ACTA_TRIPLESTORE_PASSWORD.
triplestore: auto

# That crawler's graph and subjects, so that queries written for it keep working.
linked:
  graph: http://opendata.aragon.es/def/ei2av2
  base: http://opendata.aragon.es/recurso/
  subject: "{sector}/documento/webpage/{code}"
  url_codes:
    "https://transparencia.aragon.es": "11"
    "https://www.saludinforma.es": "12"
    "https://educa.aragon.es": "13"
    "https://www.turismodearagon.com": "14"
    "https://acpua.aragon.es": "15"
    "https://www.aragon.es": "16"
    "https://www.aragonhoy.net": "17"
    "": "99"

# The publisher (a DIR3 code) and the licence are the office's to state.
catalog:
  title: Contenido de los portales del Gobierno de Aragón
  # publisher:
  # license:

sources:
  - {name: transparencia, start: "https://transparencia.aragon.es", sector: sector-publico, region: Aragón}
  - {name: saludinforma, start: "https://www.saludinforma.es", sector: salud, region: Aragón}
  - {name: educa, start: "https://educa.aragon.es/", sector: educacion, region: Aragón}
  - {name: turismo, start: "https://www.turismodearagon.com", sector: turismo, region: Aragón}
  - {name: acpua, start: "https://acpua.aragon.es/", sector: educacion, region: Aragón}
  - {name: arasaac, start: "https://arasaac.org/", sector: sociedad-bienestar, region: Aragón}
  - {name: patrimonio, start: "http://patrimonioculturaldearagon.es/", sector: cultura-ocio, region: Aragón}
  - {name: inaem, start: "https://inaem.aragon.es/", sector: empleo, region: Aragón}
  - {name: sda, start: "https://sda.aragon.es/", sector: ciencia-tecnologia, region: Aragón}
  - {name: aragoncircular, start: "https://aragoncircular.es/", sector: economia, region: Aragón}
