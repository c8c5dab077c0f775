# What marks a secret. table.go describes the fields. A list of words is one string.

shapes:
  - {kind: GitHub token, prefixes: ghp_ gho_ ghu_ ghs_ ghr_ github_pat_, rest: 12, extra: .}
  - kind: GitLab token
    prefixes: glpat- glrt- gldt- glptt- glcbt- glft- glffct- glimt- glagent- gloas- glsoat- GR1348941
    rest: 12
    extra: .
  - {kind: Anthropic key, prefixes: sk-ant-, rest: 12}
  - {kind: OpenAI key, prefixes: sk-proj- sk-svcacct- sk-admin-, rest: 16}
  - {kind: OpenRouter key, prefixes: sk-or-v1-, rest: 12}
  - {kind: Stripe key, prefixes: sk_live_ sk_test_ rk_live_ rk_test_, rest: 10}
  - {kind: webhook secret, prefixes: whsec_, rest: 16, extra: +/=}
  - {kind: AWS access key, prefixes: AKIA, rest: 16}
  - {kind: AWS access key, prefixes: ASIA, rest: 16, common: true}
  - {kind: AWS Bedrock key, prefixes: ABSK bedrock-api-key-, rest: 60, extra: +/=, common: true}
  - {kind: Alibaba access key, prefixes: LTAI, rest: 16, common: true}
  - {kind: Google key, prefixes: AIza GOCSPX-, rest: 24}
  - {kind: Google token, prefixes: ya29., rest: 20, extra: .}
  - {kind: Slack token, prefixes: xoxb- xoxp- xoxa- xoxr- xoxs- xoxc- xoxd- xoxe- xapp-1-, rest: 10}
  - {kind: npm token, prefixes: npm_, rest: 30, common: true}
  - {kind: PyPI token, prefixes: pypi-AgE, rest: 20}
  - {kind: RubyGems key, prefixes: rubygems_, rest: 40, common: true}
  - {kind: Hugging Face token, prefixes: hf_ api_org_, rest: 30, common: true}
  - {kind: Docker token, prefixes: dckr_pat_ dckr_oat_, rest: 16}
  - {kind: DigitalOcean token, prefixes: dop_v1_ doo_v1_ dor_v1_, rest: 30}
  - {kind: Databricks token, prefixes: dapi, rest: 32, common: true}
  - {kind: Vault token, prefixes: hvs. hvb. hvr., rest: 20, common: true}
  - {kind: SendGrid key, prefixes: SG., rest: 40, extra: ., common: true}
  - {kind: Brevo key, prefixes: xkeysib- xsmtpsib-, rest: 30}
  - {kind: Shopify token, prefixes: shpat_ shpss_ shpca_ shppa_, rest: 30}
  - {kind: Square token, prefixes: sq0atp- sq0csp-, rest: 20}
  - {kind: Groq key, prefixes: gsk_, rest: 30, common: true}
  - {kind: xAI key, prefixes: xai-, rest: 40, common: true}
  - {kind: Perplexity key, prefixes: pplx-, rest: 30, common: true}
  - {kind: Replicate token, prefixes: r8_, rest: 30, common: true}
  - {kind: NVIDIA key, prefixes: nvapi-, rest: 30}
  - {kind: LangSmith key, prefixes: lsv2_pt_ lsv2_sk_, rest: 30}
  - {kind: Pinecone key, prefixes: pcsk_, rest: 30}
  - {kind: Tavily key, prefixes: tvly-, rest: 24}
  - {kind: Linear key, prefixes: lin_api_ lin_oauth_, rest: 30}
  - {kind: Notion token, prefixes: ntn_, rest: 30}
  - {kind: Figma token, prefixes: figd_, rest: 30}
  - {kind: Supabase key, prefixes: sbp_ sb_secret_, rest: 20, common: true}
  - {kind: PlanetScale token, prefixes: pscale_tkn_ pscale_pw_ pscale_oauth_, rest: 24, extra: .=}
  - {kind: Grafana token, prefixes: glsa_ glc_ eyJrIjoi, rest: 30, extra: +/=, common: true}
  - {kind: Sentry token, prefixes: sntrys_ sntryu_, rest: 30, extra: +/=}
  - {kind: New Relic key, prefixes: NRAK- NRII-, rest: 24}
  - {kind: Tailscale key, prefixes: tskey-, rest: 16, common: true}
  - {kind: Atlassian token, prefixes: ATATT ATCTT ATBB, rest: 28, extra: =, common: true}
  - {kind: Postman key, prefixes: PMAK-, rest: 30}
  - {kind: Doppler token, prefixes: dp.pt. dp.st. dp.ct. dp.sa., rest: 30, extra: .}
  - {kind: 1Password token, prefixes: ops_eyJ, rest: 30, extra: +/=}
  - {kind: Fly.io token, prefixes: fo1_ fm1a_ fm1r_ fm2_, rest: 40, extra: +/=}
  - {kind: Heroku key, prefixes: HRKU-, rest: 30}
  - {kind: Netlify token, prefixes: nfp_, rest: 30, common: true}
  - {kind: Pulumi token, prefixes: pul-, rest: 40, common: true}
  - {kind: CircleCI token, prefixes: CCIPAT_ CCIPRJ_, rest: 30}
  - {kind: Buildkite token, prefixes: bkua_, rest: 30}
  - {kind: SonarQube token, prefixes: sqp_ squ_ sqa_, rest: 40, common: true}
  - {kind: JFrog token, prefixes: AKCp cmVmdGtu, rest: 50, common: true}
  - {kind: OpenShift token, prefixes: sha256~, rest: 40}
  - {kind: age key, prefixes: AGE-SECRET-KEY-1, rest: 30}
  - {kind: API key, prefixes: sk- sk_ key-, rest: 20, common: true}
  - {kind: JSON Web Token, prefixes: eyJ, rest: 30, extra: ., common: true, dots: 2}

# The rest of a URL's path after one of these is a secret.
urls: >
  hooks.slack.com/services/ hooks.slack.com/workflows/ hooks.slack.com/triggers/
  discord.com/api/webhooks/ discordapp.com/api/webhooks/ api.telegram.org/bot
  .webhook.office.com/webhookb2/ hooks.zapier.com/hooks/catch/ .infura.io/v3/ .alchemy.com/v2/
  api.netlify.com/build_hooks/ api.vercel.com/v1/integrations/deploy/

cues:
  # These count as the end of a name, in any case and whatever - and _ it has: PGPASSWORD, apiKey.
  passwords: >
    password passwd passphrase passcode passwort kennwort senha motdepasse contraseña пароль
  secrets: secret
  tokens: >
    token apikey accesskey secretkey privatekey privkey accountkey signingkey encryptionkey
    masterkey licensekey authkey subscriptionkey secretkeybase keydata secretstring credential токен
    schlüssel accesscode recoverycode backupcode
  # These count anywhere in a run of letters, since their scripts put no space after a word.
  unspaced: 密码 密钥 令牌 パスワード トークン キー 비밀번호 토큰
  # These count only as whole words of a name: DB_PASS, but not BYPASS.
  short_passwords: pass passe pwd pw psk
  weak: >
    key auth authenticate authentication authorization oauth sig signature pat jwt bearer cred
    cookie sessionid phpsessid jsessionid csrf hmac salt pepper otp totp dsn
    login log admin root clave chave
  # A name may go on after its cue with one of these, or with a number: JWT_SECRET_PROD.
  suffixes: prod production live dev staging test old new value raw b64 base64
  # These may stand between a cue and its value.
  links: >
    is was be s it to as the a my now here this one new use with value text textbox type
    ist lautet es est
  # What follows one of these is no secret, whatever came before.
  ids: >
    id uid uuid guid sid arn name commit sha sha1 sha256 sha512 md5 hash digest checksum fingerprint
    thumbprint integrity etag revision rev ref revert checkout cherry pick rebase merge diff
    branch tag pod container image job run session request trace public pub publishable rsa ed25519
    cache idempotency version file path

# What follows a secret's name in code, in prose and in settings that hold no secret.
plain_values: >
  true false null nil none undefined yes no on off string str bool int bytes any required optional
  read write include omit same-origin inherit await new
  for and or the to is if in as was with flag option

# The schemes of an Authorization header.
schemes: bearer basic token digest negotiate apikey api-key bot key ssws

# Ids that look random.
id_prefixes: >
  toolu_ srvtoolu_ call_ msg_ req_ resp_ rs_ fc_ chatcmpl- session_ ses_ prt_ run_ thread_ asst_
  file- file_ org- org_ proj_ prj_ dpl_ team_ user_ cus_ sub_ price_ prod_ acct_ evt_ pi_ ch_ pk_
  phc_ sha256- sha384- sha512- PR_ PRRT_ PRRC_ IC_ I_kw R_kg AAAAB3Nza AAAAC3Nza

# Words that show a value to be made up. It is masked, but not listed as one to rotate.
made_up: >
  example test fake dummy sample placeholder changeme your secret password token mock invalid
  redacted xxxx 12345 abcde abc123 a1b2c3 deadbeef 00000

# Likewise, words before a token that is good for one form or one page of results.
fleeting: csrf xsrf authenticity nonce cursor continuation pagetoken page_token nexttoken next_token

# The endings of files that are not searched for secrets when an agent reads them.
source_files: go rs c h cc cpp hpp cs java kt swift ts tsx js jsx mjs py rb ex exs lua css html md

commands:
  # Programs that take a password.
  - {words: [mysql, mysqldump, mysqladmin, mysqlimport, mariadb, mariadb-dump, 7z, 7za, rar, unrar], attached: -p}
  - words: [sshpass, login, mongo, mongosh, mongodump, mongorestore, mongoexport, mongoimport, twine,
      cqlsh, cypher-shell, useradd, usermod, unlock-keychain, create-keychain, evil-winrm, cf auth]
    flags: -p
  - {words: [sqlcmd, bcp, zip, unzip, ipmitool, mosquitto_pub, mosquitto_sub, security import], flags: -P}
  - {words: [ssh-keygen], flags: -N -P}
  - {words: [redis-cli, valkey-cli], flags: -a --pass AUTH auth}
  - {words: [requirepass, masterauth], operand: 1, random: true}
  - {words: [ldapsearch, ldapmodify, ldapadd, ldapdelete, ldapwhoami, add-generic-password, add-internet-password], flags: -w}
  - {words: [ldappasswd, slappasswd], flags: -w -s}
  - {words: [keytool, jarsigner], flags: -storepass -keypass -srcstorepass -deststorepass}
  - {words: [openssl], flags: -k -K -hmac, pairs: -pass -passin -passout -password}
  - {words: [curl], pairs: -u --user -U --proxy-user}
  - {words: [curl], pairs: -b --cookie, separator: "=", kind: cookie}
  - {words: [http, https, xh], pairs: -a --auth}
  - {words: [lftp], pairs: -u, separator: ","}
  - {words: [smbclient, rpcclient, smbget], pairs: -U --user, separator: "%"}
  - {words: [sqlplus, expdp, impdp, sqlldr], operand: 1, separator: /}
  - {words: [htpasswd -b, htpasswd -bc, htpasswd -cb, htpasswd -bB, htpasswd -Bb, htpasswd -Bbc, mosquitto_passwd -b], operand: 3}
  - {words: [htpasswd -nb, htpasswd -bn, htpasswd -nbB, htpasswd -Bbn, add_user, change_password, wpa_passphrase], operand: 2}
  - {words: [htpasswd, mkpasswd, openssl passwd, net user, net use, alias set, cmdkey], random: true}
  - {words: [ConvertTo-SecureString], operand: 1, flags: -String}
  - {words: [PASSWORD, password is, Password is, IDENTIFIED BY, identified by], quoted: true}
  - {words: [sudo -S, --password-stdin, --passphrase-fd, passwd --stdin, kinit, cryptsetup], stdin: true}
  - {words: [chpasswd], stdin: true, separator: ":"}
  - {words: [vercel, flyctl, k3s, doctl, codecov, influx], flags: -t, kind: token}
  - {words: [nuget push, gem push, gitlab-runner register, cloudflared], flags: -k -r, random: true, kind: token}
  - {words: [base64], stdin: true, separator: ":", random: true}

  # Commands that store a secret.
  - {words: [--with-token, --with-api-key], stdin: true, kind: token}
  - words: [secret set, secret put, secret create, secrets set, secrets put, secrets create, secrets add,
      "secrets:set", secret-tool store, versions add, pass insert]
    flags: -b --body --value --string-value
    settings: true
    stdin: true
    kind: secret
  - {words: [bundle config], operand: 2, separator: ":"}
  - {words: [create secret], pairs: --from-literal, separator: "=", kind: secret}
  - {words: [sops], flags: --set, kind: secret}
  - {words: [sops set], operand: 3, kind: secret}
  - {words: [kv put, kv patch], settings: true, stdin: true, kind: secret}
  - words: [secret set, secret put, secret create, secrets set, secrets put, secrets create, secrets add,
      "secrets:set", put-parameter, put-secret-value, create-secret, update-secret, vault write,
      vault login, operator unseal, env add, env set, "env:set", "config:set", config set, configure set,
      variable set, variables set, variables --set, appsettings set, item create, item edit,
      encrypt_string, keyring set, dotenvx set, cargo login, wandb login, Set-Secret,
      poetry config, chamber write, secrets write]
    random: true
    stdin: true
    kind: secret
