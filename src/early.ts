// The page's first script. It is a file of its own since the content security policy allows no inline one.
import { askEarly } from '@store/earlyRequests';

askEarly();

// The first use of Intl loads its tables. Until the console's code arrives, the page has nothing better to do.
new Intl.DateTimeFormat().format();
