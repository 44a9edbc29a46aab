# Why one page failed or was skipped: the codes of package frontier.
missing:
  en: The site says that there is no such page. Check the address in a browser.
  zh: 网站表示该页面不存在。请在浏览器中核对网址。
  es: El sitio dice que esa página no existe. Compruebe la dirección en un navegador.
  ru: Сайт отвечает, что такой страницы нет. Проверьте адрес в браузере.
soft_missing:
  en: The site shows “not found”, or its home page, in the place of this page.
  zh: 网站显示的是“页面不存在”或首页，而不是该页面。
  es: El sitio muestra «no encontrado» o su portada en lugar de esta página.
  ru: Вместо этой страницы сайт показывает «не найдено» или главную страницу.
unreachable:
  en: The site did not answer, or answered with an error. This often passes, so try again later.
  zh: 网站没有响应或返回了错误。这通常是暂时的，请稍后再试。
  es: "El sitio no respondió o dio un error. Suele ser pasajero: inténtelo más tarde."
  ru: Сайт не ответил или вернул ошибку. Обычно это временно, повторите позже.
no_host:
  en: No site has this name. Check the spelling of the address.
  zh: 找不到该域名对应的网站。请检查网址拼写。
  es: Ningún sitio tiene ese nombre. Revise cómo está escrita la dirección.
  ru: Сайта с таким именем нет. Проверьте написание адреса.
denied:
  en: The site refuses to show this page to Acta. Ask its owner for access.
  zh: 网站拒绝 Acta 访问该页面。请向网站管理方申请访问权限。
  es: El sitio no deja que Acta vea esta página. Pida acceso a su responsable.
  ru: Сайт не разрешает Acta открыть эту страницу. Запросите доступ у владельца.
insecure:
  en: No secure connection to the site can be made. Try the address with http:// in the place of https://.
  zh: 无法与网站建立安全连接。请尝试把网址中的 https:// 改为 http://。
  es: No se puede establecer una conexión segura con el sitio. Pruebe la dirección con http:// en lugar de https://.
  ru: Не удаётся установить защищённое соединение с сайтом. Попробуйте адрес с http:// вместо https://.
private:
  en: This address is on a private network. To allow it, add its host and port to allow_private in acta.yaml, and start Acta again.
  zh: 该地址属于内网。如需访问，请把其主机和端口加入 acta.yaml 的 allow_private，然后重启 Acta。
  es: Esta dirección es de una red privada. Para permitirla, añada su servidor y puerto a allow_private en acta.yaml y reinicie Acta.
  ru: Этот адрес находится во внутренней сети. Чтобы разрешить его, добавьте хост и порт в allow_private в acta.yaml и перезапустите Acta.
needs_browser:
  en: Only a browser can read this page. Install Chromium on the server, and let the source use it.
  zh: 该页面只能通过浏览器读取。请在服务器上安装 Chromium，并允许该来源使用。
  es: Solo un navegador puede leer esta página. Instale Chromium en el servidor y deje que la fuente lo use.
  ru: Эту страницу может прочитать только браузер. Установите Chromium на сервер и разрешите источнику им пользоваться.
no_charset:
  en: The page does not say how its text is encoded. Choose a charset in the source's settings.
  zh: 该页面没有声明文字编码。请在来源的设置中选择编码。
  es: La página no indica la codificación de su texto. Elija una en los ajustes de la fuente.
  ru: Страница не указывает кодировку текста. Выберите её в настройках источника.
too_large:
  en: The page or file is larger than Acta's limit.
  zh: 页面或文件超过了 Acta 的大小上限。
  es: La página o el archivo supera el límite de tamaño de Acta.
  ru: Страница или файл превышает предельный для Acta размер.
stand_in:
  en: The site showed another page in its place, such as a login, a CAPTCHA or a maintenance notice. The next harvest tries again.
  zh: 网站显示的是其他页面，例如登录页、验证码或维护通知。下次采集时会重试。
  es: El sitio mostró otra página en su lugar, como un inicio de sesión, un CAPTCHA o un aviso de mantenimiento. La próxima recogida lo reintentará.
  ru: "Сайт показал другую страницу: вход, капчу или объявление о техработах. При следующем сборе будет новая попытка."
unreadable:
  en: The page or file arrived, but could not be read.
  zh: 已取得页面或文件，但无法读取其内容。
  es: La página o el archivo llegó, pero no se pudo leer.
  ru: Страница или файл получены, но прочитать их не удалось.
no_rows:
  en: No list of documents was found on this page. Check the address in a browser. A list that scripts build needs Chromium on the server.
  zh: 该页面上没有找到文件列表。请在浏览器中核对网址；由脚本生成的列表需要在服务器上安装 Chromium。
  es: No se encontró ninguna lista de documentos en esta página. Compruebe la dirección en un navegador. Una lista creada por scripts necesita Chromium en el servidor.
  ru: На этой странице не найден список документов. Проверьте адрес в браузере. Для списка, который строят скрипты, на сервере нужен Chromium.
robots:
  en: The site's robots.txt forbids fetching this, and Acta obeys it. Ask the site's owner to allow it.
  zh: 网站的 robots.txt 禁止采集该内容，Acta 遵守此规定。请联系网站管理方开放。
  es: El robots.txt del sitio prohíbe descargarlo, y Acta lo respeta. Pida a su responsable que lo permita.
  ru: Файл robots.txt сайта запрещает это загружать, и Acta соблюдает запрет. Попросите владельца сайта снять его.
out_of_scope:
  en: This is on another site, or in a part that the source leaves out. To take another site in, name it in the source's settings.
  zh: 该内容位于其他网站，或在本来源排除的范围内。如需采集其他网站，请在来源的设置中添加。
  es: Está en otro sitio o en una parte que la fuente deja fuera. Para incluir otro sitio, indíquelo en los ajustes de la fuente.
  ru: Это другой сайт или раздел, который источник не охватывает. Чтобы включить другой сайт, укажите его в настройках источника.
trap:
  en: Pages like this one gave nothing new, as in an endless calendar.
  zh: 同类页面没有带来新内容，例如可以无限翻页的日历。
  es: Las páginas como esta no aportaron nada nuevo, como en un calendario sin fin.
  ru: Похожие страницы не дали ничего нового, как в бесконечном календаре.
not_document:
  en: This page is a list or a home page, and no document.
  zh: 该页面是列表页或首页，不是文件。
  es: Esta página es una lista o una portada, no un documento.
  ru: Это список или главная страница, а не документ.
parts_failed:
  en: The page was read, but a part of it, such as an attachment, failed. The next harvest tries again.
  zh: 页面已读取，但其中一部分（如附件）获取失败。下次采集时会重试。
  es: La página se leyó, pero falló una parte, como un adjunto. La próxima recogida lo reintentará.
  ru: Страница прочитана, но её часть, например вложение, получить не удалось. При следующем сборе будет новая попытка.
parts_skipped:
  en: The page was read without a part that is on another site, or that robots.txt forbids.
  zh: 页面已读取，但略去了位于其他网站或被 robots.txt 禁止的部分。
  es: La página se leyó sin una parte que está en otro sitio o que robots.txt prohíbe.
  ru: Страница прочитана без части, которая находится на другом сайте или запрещена в robots.txt.

# Why a harvest is broken or incomplete.
run_fault:
  en: A fault on the server, such as a full disk, ended the harvest. Mend it, and harvest again.
  zh: 服务器故障（如磁盘已满）导致采集中止。请排除故障后重新采集。
  es: Un fallo del servidor, como un disco lleno, detuvo la recogida. Corríjalo y recoja de nuevo.
  ru: Сбор прерван из-за сбоя на сервере, например нехватки места на диске. Устраните его и повторите сбор.
start_failed:
  en: The source's address could not be read.
  zh: 无法读取该来源的网址。
  es: No se pudo leer la dirección de la fuente.
  ru: Не удалось прочитать адрес источника.
no_documents:
  en: The source gave no documents.
  zh: 该来源没有采集到任何文件。
  es: La fuente no dio ningún documento.
  ru: Источник не дал ни одного документа.
documents_kept:
  en: Some stored documents could not be read again, and are kept as they were.
  zh: 部分已保存的文件无法重新读取，已按原样保留。
  es: Algunos documentos guardados no se pudieron releer y se conservan como estaban.
  ru: Некоторые сохранённые документы не удалось перечитать; они оставлены без изменений.
pages_failed:
  en: Many pages could not be read.
  zh: 有大量页面无法读取。
  es: Muchas páginas no se pudieron leer.
  ru: Многие страницы не удалось прочитать.
new_failed:
  en: Most of what is new on the site could not be read. The next harvest tries again.
  zh: 网站新发布的内容大多无法读取，下次采集时会重试。
  es: No se pudo leer la mayor parte de las novedades del sitio. Se intentará de nuevo la próxima vez.
  ru: Большую часть новых материалов сайта не удалось прочитать. При следующем сборе попытка повторится.
links_failed:
  en: Some documents that this page links to could not be read.
  zh: 该页面链接的部分文件无法读取。
  es: No se pudieron leer algunos documentos a los que enlaza esta página.
  ru: Не удалось прочитать некоторые документы, на которые ссылается эта страница.
list_broke_off:
  en: A later page of this list could not be read. The next harvest tries again.
  zh: 该列表的某一后续页面无法读取。下次采集时会重试。
  es: No se pudo leer una de las páginas siguientes de esta lista. La próxima recogida lo reintentará.
  ru: Не удалось прочитать одну из следующих страниц этого списка. При следующем сборе будет новая попытка.
more_pages:
  en: The list goes on, and Acta could not turn to the rest. Check that Chromium is installed on the server, or add the later pages to the source's addresses.
  zh: 列表还有后续内容，但 Acta 无法继续翻页。请确认服务器已安装 Chromium，或把后续页面加入来源的网址。
  es: La lista continúa y Acta no pudo pasar al resto. Compruebe que Chromium está instalado en el servidor, o añada las páginas siguientes a las direcciones de la fuente.
  ru: Список продолжается, но Acta не смогла перейти дальше. Проверьте, установлен ли на сервере Chromium, или добавьте следующие страницы в адреса источника.
short_list:
  en: The list claims more items than its pages show. If a browser shows the others, add their pages to the source's addresses.
  zh: 列表标明的条数多于各页实际显示的条数。如果浏览器中能看到其余条目，请把相应页面加入来源的网址。
  es: La lista declara más elementos de los que muestran sus páginas. Si un navegador muestra los demás, añada sus páginas a las direcciones de la fuente.
  ru: В списке заявлено больше записей, чем показано на его страницах. Если остальные видны в браузере, добавьте их страницы в адреса источника.
lone_page:
  en: The address gives only a short page with no date, which may be a notice in the place of a list. Open it to check.
  zh: 该地址只有一个没有日期的简短页面，可能是代替列表显示的提示页。请打开核对。
  es: La dirección solo da una página breve y sin fecha, que puede ser un aviso en lugar de la lista. Ábrala para comprobarlo.
  ru: По адресу есть только короткая страница без даты; возможно, это объявление вместо списка. Откройте её и проверьте.
site_went_down:
  en: The site stopped answering during the harvest. The next one tries again.
  zh: 网站在采集过程中停止了响应。下次采集时会重试。
  es: El sitio dejó de responder durante la recogida. La próxima lo reintentará.
  ru: Во время сбора сайт перестал отвечать. При следующем сборе будет новая попытка.
interrupted:
  en: The harvest was interrupted. The next one goes on from there.
  zh: 采集已中断，下次将从中断处继续。
  es: La recogida se interrumpió. La próxima seguirá desde ahí.
  ru: Сбор был прерван. Следующий продолжится с того же места.
page_limit:
  en: The harvest stopped at its limit of pages. The next one goes on from there.
  zh: 采集已达到页数上限，下次将从此处继续。
  es: La recogida llegó a su límite de páginas. La próxima seguirá desde ahí.
  ru: Сбор остановлен по лимиту страниц. Следующий продолжится с того же места.
redesigned:
  en: The site's layout seems to have changed. Check the latest documents, and correct any field that is wrong.
  zh: 网站版式似乎已改变。请检查最新的文件，并更正有误的字段。
  es: El diseño del sitio parece haber cambiado. Revise los últimos documentos y corrija los campos erróneos.
  ru: Похоже, вёрстка сайта изменилась. Проверьте последние документы и исправьте неверные поля.
repaired:
  en: The site was redesigned. Acta has learnt the new layout, and checked it on known documents.
  zh: 网站已改版。Acta 已学会新版式，并用已有文件作了验证。
  es: El sitio se ha rediseñado. Acta ha aprendido el nuevo diseño y lo ha comprobado con documentos conocidos.
  ru: Сайт сменил дизайн. Acta изучила новую вёрстку и проверила её на известных документах.
list_moved:
  en: The list seems to have moved to another address.
  zh: 该列表似乎已迁移到新网址。
  es: La lista parece haberse trasladado a otra dirección.
  ru: Похоже, список переехал на другой адрес.

# Why a change to a source is refused.
name_taken:
  en: That name is taken. Choose another.
  zh: 该名称已被使用，请换一个。
  es: Ese nombre ya está en uso. Elija otro.
  ru: Это имя уже занято. Выберите другое.
address_taken:
  en: Another source has this address already. Change that one under Sources, or leave the name empty to go on with it.
  zh: 已有其他来源使用该网址。请在“来源”中修改该来源，或把名称留空以继续使用它。
  es: Otra fuente ya tiene esta dirección. Cámbiela en Fuentes, o deje el nombre vacío para seguir con ella.
  ru: Этот адрес уже есть у другого источника. Измените его в разделе «Источники» или оставьте имя пустым, чтобы продолжить с ним.
no_name:
  en: Give it a name.
  zh: 请填写名称。
  es: Póngale un nombre.
  ru: Укажите имя.
bad_address:
  en: Give a web address that starts with https:// or http://.
  zh: 请填写以 https:// 或 http:// 开头的网址。
  es: Indique una dirección web que empiece por https:// o http://.
  ru: Укажите адрес, который начинается с https:// или http://.
bad_schedule:
  en: A schedule has five parts, which are minute, hour, day, month and weekday. “0 6 * * *” is every day at 6:00.
  zh: 定时计划由分、时、日、月、星期五部分组成，例如“0 6 * * *”表示每天 6:00。
  es: "Un horario tiene cinco partes: minuto, hora, día, mes y día de la semana. «0 6 * * *» es cada día a las 6:00."
  ru: "В расписании пять частей: минута, час, день, месяц и день недели. «0 6 * * *» означает ежедневно в 6:00."
bad_day:
  en: Write the day with its year first, as in 2024-03-05.
  zh: 日期请按年月日填写，例如 2024-03-05。
  es: Escriba la fecha empezando por el año, como 2024-03-05.
  ru: Пишите дату, начиная с года, например 2024-03-05.
bad_charset:
  en: Acta does not know that charset. Give one such as gbk, big5 or windows-1251, or leave it empty.
  zh: 无法识别该编码。请填写 gbk、big5、windows-1251 等编码名称，或留空。
  es: Acta no conoce esa codificación. Indique una como gbk, big5 o windows-1252, o déjela en blanco.
  ru: Acta не знает такой кодировки. Укажите, например, windows-1251, koi8-r или gbk либо оставьте поле пустым.
bad_steps:
  en: "The source's own steps cannot be read. Write them as in [{exclude: title, pattern: vacancy}]."
  zh: "无法解析自定义步骤。请按此格式填写：[{exclude: title, pattern: 招聘}]。"
  es: "No se entienden los pasos propios. Escríbalos como [{exclude: title, pattern: vacante}]."
  ru: "Не удаётся разобрать собственные шаги. Пишите их так: [{exclude: title, pattern: вакансия}]."
bad_setting:
  en: One of the settings cannot have that value.
  zh: 有一项设置的值无效。
  es: Uno de los ajustes no admite ese valor.
  ru: У одной из настроек недопустимое значение.
configured:
  en: This source is defined in acta.yaml, and is changed or removed there.
  zh: 该来源在 acta.yaml 中定义，请在该文件中修改或删除。
  es: Esta fuente se define en acta.yaml; se cambia o se elimina allí.
  ru: Этот источник задан в acta.yaml; изменить или удалить его можно там.
paused:
  en: This source is paused. Resume it first.
  zh: 该来源已暂停，请先恢复。
  es: Esta fuente está en pausa. Reanúdela primero.
  ru: Источник приостановлен. Сначала возобновите его.
bad_source:
  en: There is no such source, or that cannot be done with it.
  zh: 该来源不存在，或无法对其执行此操作。
  es: Esa fuente no existe, o no se puede hacer eso con ella.
  ru: Такого источника нет, или с ним так сделать нельзя.
no_rule:
  en: No rule finds the corrected values. Give each value as its page shows it.
  zh: 无法根据更正后的值生成规则。请按页面上的原样填写。
  es: Ninguna regla encuentra los valores corregidos. Escriba cada valor tal como aparece en su página.
  ru: Ни одно правило не находит исправленные значения. Укажите их так, как они даны на странице.
rules_file:
  en: This source is defined by files on the server, so its rules are changed there.
  zh: 该来源由服务器上的文件定义，请在文件中修改规则。
  es: Esta fuente se define en archivos del servidor; sus reglas se cambian allí.
  ru: Этот источник задан файлами на сервере; правила меняются там.

# Why an alert is refused, or its message fails.
no_receiver:
  en: Give e-mail addresses or a chat's webhook, but not both.
  zh: 请填写电子邮箱或群聊 Webhook，二者选一。
  es: Indique direcciones de correo o el webhook de un chat, pero no ambos.
  ru: Укажите либо адреса почты, либо вебхук чата.
no_mail:
  en: E-mail needs a server under “mail” in acta.yaml.
  zh: 发送邮件需要先在 acta.yaml 的“mail”中配置服务器。
  es: El correo necesita un servidor en «mail», en acta.yaml.
  ru: Для почты нужен сервер в разделе «mail» файла acta.yaml.
bad_mail:
  en: One of the e-mail addresses is not valid. Write each as name@example.org.
  zh: 有电子邮箱地址无效。请按 name@example.org 的格式填写。
  es: Una de las direcciones de correo no es válida. Escriba cada una como nombre@example.org.
  ru: Один из адресов почты неверен. Пишите каждый в виде name@example.org.
bad_template:
  en: A template is JSON with {text} inside a string. Choose one from the list, or leave it empty.
  zh: 模板须为 JSON，且字符串中含有 {text}。请从列表中选择，或留空。
  es: Una plantilla es JSON con {text} dentro de una cadena. Elija una de la lista o déjela vacía.
  ru: Шаблон — это JSON с {text} внутри строки. Выберите его из списка или оставьте поле пустым.
mail_failed:
  en: The mail server did not take the message. Check the addresses, the password, and “mail” in acta.yaml.
  zh: 邮件服务器没有接收该邮件。请检查收件地址、密码以及 acta.yaml 中的“mail”。
  es: El servidor de correo no aceptó el mensaje. Revise las direcciones, la contraseña y «mail» en acta.yaml.
  ru: Почтовый сервер не принял письмо. Проверьте адреса, пароль и раздел «mail» в acta.yaml.
chat_failed:
  en: The chat did not take the message. Check the webhook, and that the template is the one for that chat.
  zh: 群聊没有接收该消息。请检查 Webhook 地址，并确认模板与该聊天工具相符。
  es: El chat no aceptó el mensaje. Revise el webhook y que la plantilla sea la de ese chat.
  ru: Чат не принял сообщение. Проверьте вебхук и то, что шаблон подходит этому чату.

# Why a file is not imported.
no_file:
  en: Choose a file to import.
  zh: 请选择要导入的文件。
  es: Elija un archivo para importar.
  ru: Выберите файл для импорта.
bad_file_name:
  en: Two files have one name, or a name cannot be used. Rename the file.
  zh: 有文件重名或文件名不可用。请重命名。
  es: Dos archivos se llaman igual, o un nombre no es válido. Cambie el nombre del archivo.
  ru: У двух файлов одно имя, или имя недопустимо. Переименуйте файл.
file_charset:
  en: The text is not in UTF-8. Choose its charset below, and send the file again.
  zh: 该文本不是 UTF-8 编码。请在下方选择编码后重新上传。
  es: El texto no está en UTF-8. Elija abajo su codificación y envíe el archivo de nuevo.
  ru: Текст не в UTF-8. Выберите ниже кодировку и отправьте файл снова.
file_kind:
  en: Acta cannot read this kind of file. Save it as PDF, Word, Excel or plain text.
  zh: Acta 无法读取此类文件。请另存为 PDF、Word、Excel 或纯文本。
  es: Acta no puede leer este tipo de archivo. Guárdelo como PDF, Word, Excel o texto plano.
  ru: Acta не читает файлы такого типа. Сохраните его как PDF, Word, Excel или обычный текст.
file_damaged:
  en: The file is damaged or cut short. Save or download it again.
  zh: 文件已损坏或不完整。请重新保存或下载。
  es: El archivo está dañado o incompleto. Guárdelo o descárguelo de nuevo.
  ru: Файл повреждён или обрезан. Сохраните или скачайте его заново.
file_locked:
  en: The file has a password. Save a copy without one.
  zh: 文件设有密码。请另存一份不带密码的副本。
  es: El archivo tiene contraseña. Guarde una copia sin ella.
  ru: Файл защищён паролем. Сохраните копию без пароля.
bad_row:
  en: No document could be read from this file or row. Open it, and check that it is whole and has text.
  zh: 无法从该文件或该行读出内容。请打开检查其是否完整并含有文字。
  es: No se pudo leer ningún documento de este archivo o fila. Ábralo y compruebe que está completo y tiene texto.
  ru: Из этого файла или строки не удалось прочитать документ. Откройте его и проверьте, что он цел и содержит текст.

# Why another request fails.
bad_query:
  en: This search cannot be run. Check its length, its filters and its dates, which are written as 2024-03-05.
  zh: 无法执行该检索。请检查检索词长度、筛选条件和日期（格式如 2024-03-05）。
  es: No se puede hacer esta búsqueda. Revise su longitud, sus filtros y sus fechas, que se escriben como 2024-03-05.
  ru: Этот поиск невозможен. Проверьте его длину, фильтры и даты (например, 2024-03-05).
bad_value:
  en: The field cannot have that value.
  zh: 该字段不能取此值。
  es: El campo no admite ese valor.
  ru: У поля не может быть такого значения.
too_long:
  en: The name, the note or the template is too long. Shorten it.
  zh: 名称、备注或模板过长，请缩短。
  es: El nombre, la nota o la plantilla es demasiado largo. Acórtelo.
  ru: Имя, заметка или шаблон слишком длинные. Сократите их.
no_index:
  en: Search is not available just now. Try again in a minute.
  zh: 检索暂时不可用，请稍后再试。
  es: La búsqueda no está disponible ahora. Inténtelo en un minuto.
  ru: Поиск сейчас недоступен. Повторите через минуту.
bad_sparql:
  en: The query has a mistake, or asks for something that this endpoint does not allow.
  zh: 查询语句有误，或包含本端点不允许的操作。
  es: La consulta tiene un error o pide algo que este servicio no permite.
  ru: В запросе ошибка, или он требует того, что здесь не разрешено.
large_answer:
  en: The answer is too large, or takes too long. Narrow the query, or give it a LIMIT.
  zh: 结果过大或耗时过长。请缩小查询范围，或加上 LIMIT。
  es: La respuesta es demasiado grande o tarda demasiado. Acote la consulta o póngale un LIMIT.
  ru: Ответ слишком велик или готовится слишком долго. Сузьте запрос или добавьте LIMIT.
store_behind:
  en: The linked data is being brought up to date. Try again in a minute.
  zh: 关联数据正在更新，请稍后再试。
  es: Los datos enlazados se están actualizando. Inténtelo en un minuto.
  ru: Связанные данные обновляются. Повторите через минуту.
no_triplestore:
  en: SPARQL needs a triple store, and this server has none. Install Virtuoso on it, or name a store under “triplestore” in acta.yaml.
  zh: SPARQL 需要三元组库，而本服务器尚未配置。请安装 Virtuoso，或在 acta.yaml 的“triplestore”中指定。
  es: SPARQL necesita un almacén de tripletas y este servidor no tiene. Instale Virtuoso o indique uno en «triplestore», en acta.yaml.
  ru: Для SPARQL нужно хранилище триплетов, а на этом сервере его нет. Установите Virtuoso или укажите хранилище в «triplestore» в acta.yaml.
