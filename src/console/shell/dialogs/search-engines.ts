/** A search engine is contacted only when the user clicks its link. */
export const SEARCH_ENGINES = {
  Baidu: 'https://www.baidu.com/s?wd=',
  Google: 'https://www.google.com/search?q=',
  Bing: 'https://www.bing.com/search?q=',
};
