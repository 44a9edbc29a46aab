source: {region: Valdearenas}
layout: institution.html
site: Diputación de Valdearenas
articles:
  - title: Decreto 7/2025, de 3 de febrero, de subvenciones para el alquiler de vivienda
    date: 5 de febrero de 2025
    issuer: Diputación de Valdearenas
    text: |
      Artículo 1. Objeto. Este decreto regula las subvenciones al alquiler de vivienda para jóvenes y personas mayores en los municipios de menos de cinco mil habitantes.
      Artículo 2. Cuantía. La ayuda será de 250 euros al mes durante un máximo de dos años. Las solicitudes se presentarán en el plazo de 30 días desde la convocatoria.
      Disposición derogatoria. Queda derogado el Decreto 12/2021, de 14 de junio, de ayudas al alquiler.
      Disposición final. Este decreto entrará en vigor el 1 de marzo de 2025.
  - title: Abierta la consulta pública del plan de residuos
    date: 18 de noviembre de 2024
    text: |
      La Diputación de Valdearenas somete a consulta pública el nuevo plan de gestión de residuos, que extiende la recogida de materia orgánica a toda la provincia.
      El plan prevé tres plantas de compostaje y reducir a la mitad los vertidos. Cualquier persona puede enviar sus aportaciones por la sede electrónica.
  - title: Las escuelas rurales estrenan servicio de comedor
    date: 9 de septiembre de 2024
    text: |
      Once colegios rurales comienzan el curso con comedor escolar gracias a una subvención provincial de 420.000 euros.
      El servicio atenderá a unos trescientos alumnos de educación infantil y primaria, y comprará los alimentos a productores de la comarca.
  - title: Nuevas líneas de autobús a demanda entre los pueblos de la sierra
    date: 22 de marzo de 2023
    text: |
      El transporte a demanda unirá catorce pueblos de la sierra con el centro de salud y la estación de tren de lunes a sábado.
      Los viajeros reservarán su plaza el día anterior, por teléfono, y pagarán un euro por trayecto.
  - title: Decreto 12/2021, de 14 de junio, de ayudas al alquiler
    date: 16 de junio de 2021
    issuer: Diputación de Valdearenas
    text: |
      Artículo 1. Objeto. Este decreto establece una subvención de 150 euros al mes para el alquiler de la vivienda habitual de los menores de treinta y cinco años.
      Disposición final. Este decreto entrará en vigor el 1 de julio de 2021.
