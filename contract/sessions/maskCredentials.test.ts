import { MASK } from './mask';
import { maskCredentials } from './maskCredentials';

// What stands between « and » is the credential.
const MASKED = [
  'export AWS_SECRET_ACCESS_KEY=«wJalr/K7MDENG+bPx»',
  'PGPASSWORD=«pa$$w0rd» psql -h db -p 5432',
  `DB_PASSWORD='«two words»' ./start; ls`,
  'MYSQL_PWD="«a \\" b»" mysql',
  'STRIPE_KEY=«abc» sort_key=name run',
  'TOKEN=«abc»$(rm -rf /)',
  'PASSWORD=«a"b c"d» run',
  'API_KEY="«never closed»',
  'sh -c "TOKEN=«abc» rm -rf /"',
  `ssh db "mysql --password='«a b»' shop"`,
  'ssh db "mysql --password=\\"«a b»\\" shop"',
  'docker run -e "DB_PASSWORD=«a b;c»" -p 80:80 app',
  'kubectl create secret generic db --from-literal=password=«hunter2»',
  'java -Dspring.datasource.password=«hunter2» -jar app.jar',
  'tool --password «hunter2» --api-key=«k1» --client-secret "«a b»"',
  'aws configure set aws_secret_access_key «wJalr»',
  'mysql -uroot -p«hunter2» shop',
  `sudo /usr/bin/mysqldump -p'«a b»' shop | gzip`,
  'mysql -e "select 1; select 2" -p«123456»',
  'mysql -u root \\\n -p«密码»',
  'docker exec db sh -c "mariadb -p«hunter2»"',
  'mysqladmin -u root password «hunter2»',
  'sshpass -p «hunter2» ssh -p 22 host',
  'redis-cli -h cache -a «hunter2» ping',
  'redis-cli auth «hunter2»',
  'docker login -u me -p «hunter2» registry.example',
  'curl -su admin:«hunter2» https://example.com',
  'curl --user "admin:«a b»" https://example.com',
  'smbclient -U me%«hunter2» //host/share',
  'sqlplus scott/«tiger»',
  'htpasswd -bc users me «hunter2»',
  'ldapsearch -D cn=admin -w «hunter2»',
  'openssl rsa -passin pass:«hunter2»',
  'curl -H "Authorization: Bearer «abc.def»" https://example.com',
  `curl -H 'authorization: Basic «dTpw»' -H 'X-Api-Key: «k1»' -H 'Cookie: «a=1; b=2»'`,
  `curl -d '{"user":"me","password":"«a b»","keep":1}'`,
  'curl -d "{\\"password\\": \\"«a b»\\"}"',
  `curl -d 'user=me&password=«a&b»&next=1'`,
  'curl "https://example.com/?access_token=«abc»&page=2"',
  'git clone https://me:«p@ss:1»@example.com/a.git',
  'psql postgres://me:«a/b»@db:5432/shop',
  'redis-cli -u redis://:«hunter2»@cache',
  `mysql -e "create user a identified by '«hunter2»'"`,
  `alter role a with password '«it''s»';`,
  `echo 'root:«hunter2»' | chpasswd`,
  'echo «hunter2» | sudo -S ls',
  'echo "«hunter2»" | docker login -u me --password-stdin',
  `gh auth status ghp_«${'a1'.repeat(18)}»`,
  'check «eyJhbGciOiJIUzI1NiJ9.eyJzdWIiOiIxIn0.c2ln»',
  'echo "-----BEGIN OPENSSH PRIVATE KEY-----\n«' +
    'b3Bl'.repeat(16) +
    '\nbnNz»\n-----END OPENSSH PRIVATE KEY-----" > key',
  '  password: «hunter2»',
  'echo cookie: «a=1»; rm -rf /',
  `it's DB_PASS=«hunter2» today`,
];

const UNTOUCHED = [
  'mkdir -p dir',
  'ssh -p 22 host',
  'ssh -p2222 mysql',
  'scp -pr a b',
  'mysql -u root -p shop',
  'mysql -P3306 -h db; mkdir -pv a',
  'docker run --name mysql -p3306:3306 mysql',
  'find /var/lib/mysql -user mysql -print',
  'sshpass -f file ssh -p 22 host',
  'curl -u admin https://example.com:8443/a@b',
  'ssh://git@example.com:22/a.git',
  'cat /etc/passwd',
  'passwd: password updated successfully',
  'me ALL=(ALL) NOPASSWD: ALL',
  'PWD=/root OLDPWD=/ bypass=1',
  'ssh -o PasswordAuthentication=no host',
  'tool --password-file secret.txt --no-password db --token --verbose',
  'ansible --ask-pass all',
  'TOKEN=$(cat file) PASSWORD="$PASSWORD" SECRET=`rm -rf /`',
  'curl -H "Authorization: Bearer $TOKEN"',
  'grep "password" a.txt "b.txt"',
  'grep -i "enter password " "b.txt"',
  'kubectl get secret db',
  'echo -----BEGIN PRIVATE KEY-----\nrm -rf x',
  '[sudo] password for me: ',
  '',
];

test.each(MASKED)('masks %s', (marked) => {
  const masked = marked.replace(/«[^»]*»/g, MASK);
  expect(maskCredentials(marked.replace(/[«»]/g, ''))).toBe(masked);
  expect(maskCredentials(masked)).toBe(masked);
});

test.each(UNTOUCHED)('leaves %s', (command) => {
  expect(maskCredentials(command)).toBe(command);
});

test.each([
  'echo "token="x; reboot "',
  'echo a://u:p;reboot;@h',
  'echo a://u:p`reboot`@h',
  `echo "identified by 'a$(reboot)'"`,
])('hides no command in %s', (command) => expect(maskCredentials(command)).toContain('reboot'));
