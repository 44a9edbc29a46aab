# The ten portals of the Government of Aragón's open-data crawler, with their
# NTI sectors, harvested weekly. This file was not run against the live sites.
timezone: Europe/Madrid
schedule: "0 3 * * 0"
register: https://opendata.aragon.es/sparql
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
